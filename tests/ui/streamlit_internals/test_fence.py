"""Nothing outside ui/streamlit_internals leans on Streamlit's internals."""

import ast
import re

import pytest
from paths import ROOT

UI = ROOT / "ui"
FENCE = UI / "streamlit_internals"
PUBLIC_MODULES = {"streamlit", "streamlit.typing"}
DOM = re.compile(
    r"data-test|data-stale|data-baseweb|st-key-|st-emotion|\bst[A-Z]\w|_stcore|unsafe_allow_javascript"
)


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "streamlit":
            yield from (f"streamlit.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def leaks(file):
    text = file.read_text(encoding="utf-8")
    found = DOM.findall(text)
    if file.suffix == ".py":
        found += [name for name in set(imported(text)) - PUBLIC_MODULES if name.startswith("streamlit.")]
        found += re.findall(r"\bst\.(?:_\w+|runtime|proto|web|config|elements)\b", text)
    return found


def test_nothing_outside_imports_a_private_module_or_names_the_dom():
    outside = [
        file
        for file in UI.rglob("*")
        if file.suffix in (".py", ".html", ".css", ".js") and FENCE not in file.parents
    ]
    assert {str(file.relative_to(UI)): found for file in outside if (found := leaks(file))} == {}


@pytest.mark.parametrize("name", ["settings.py", "kept_replies.py", "static/app.css", "static/page.js"])
def test_the_same_search_finds_the_pieces_inside(name):
    assert leaks(FENCE / name)
