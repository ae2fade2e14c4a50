import re
import shlex
from pathlib import Path

import click

from grainsage.ui.cli import grainsage

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def test_every_command_option_and_question_is_documented(maize):
    def words(command, path):
        yield path if not isinstance(command, click.Group) else "grainsage"
        yield from (p.opts[0] for p in command.params if isinstance(p, click.Option) and p.name != "version")
        for name, inner in getattr(command, "commands", {}).items():
            yield from words(inner, f"{path} {name}")

    wanted = [*words(grainsage, "grainsage"), *(f"`{id_}`" for id_ in maize.pack.questions)]
    assert [word for word in wanted if word not in PAGES[ROOT / "docs/commands.md"]] == []


def test_the_manual_s_commands_run(run, samples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").symlink_to(ROOT / "data")
    pattern = r"^(?:grainsage|\./run) ((?!serve|test)\w+ .*)$"
    lines = [line for text in PAGES.values() for line in re.findall(pattern, text, re.MULTILINE)]
    assert len(lines) >= 6
    assert [line for line in lines if run(*shlex.split(line)).exit_code] == []


def test_the_rule_language_s_example_passes(run, tmp_path, maize):
    (tmp_path / "rules").mkdir()
    example = re.findall(r"```yaml\n(.*?)```", PAGES[ROOT / "docs/rules.md"], re.DOTALL)[0]
    (tmp_path / "rules/hail.yaml").write_text(example, encoding="utf-8")
    assert (
        run("rules", "test", tmp_path / "rules").stdout == f"{len(maize.pack.cases) + 1} passed, 0 failed\n"
    )


def test_links_between_pages_lead_somewhere():
    links = [(path, link) for path, text in PAGES.items() for link in re.findall(r"\]\(([^)#:]+)[)#]", text)]
    assert [link for path, link in links if not (path.parent / link).exists()] == []
