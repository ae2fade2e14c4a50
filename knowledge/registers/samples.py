"""The shipped sample tables."""

from functools import cache
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from ..spreadsheets import parse_spreadsheet
from .columns import Column, Register
from .reading import read_register

_FOLDER = files("grainsage.data").joinpath("depots")


@cache
def samples() -> dict[str, dict[str, Any]]:
    return YAML(typ="safe").load(_FOLDER.joinpath("samples.yaml").read_text(encoding="utf-8"))


def sample(name: str) -> Register:
    """The table, read like any user's and then labelled in both languages."""
    entry = samples()[name]
    table = parse_spreadsheet(_FOLDER.joinpath(entry["file"]).read_bytes(), entry["file"])
    register = read_register(table, "depots").register
    layout = register.layout
    columns = [
        Column.model_validate(c.model_dump() | entry["columns"].get(c.header, {})) for c in layout.columns
    ]
    marks = {"columns": columns, "public": True} | {
        key: entry[key] for key in ("title", "made_up", "credit") if key in entry
    }
    return Register(layout.model_validate(layout.model_dump() | marks), register.rows)
