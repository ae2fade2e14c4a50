"""The shipped sample tables."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from ...pack.model import Pack
from ...spreadsheets import parse_spreadsheet
from ...wording import Text
from .columns import Column, Layout, Register
from .reading import read_register

TEMPLATE = "jilin-made-up"

_FOLDER = files("grainsage.data").joinpath("depots")


@cache
def samples() -> dict[str, dict[str, Any]]:
    return YAML(typ="safe").load(_FOLDER.joinpath("samples.yaml").read_text(encoding="utf-8"))


def labelled(layout: Layout, name: str) -> Layout:
    """The layout with a sample's labels in both languages, for each column that has one of its headers."""
    labels = samples()[name]["columns"]
    columns = [Column.model_validate(c.model_dump() | labels.get(c.header, {})) for c in layout.columns]
    return layout.model_copy(update={"columns": columns})


def sample(name: str, packs: Sequence[Pack]) -> Register:
    """A shipped table, read like any user's."""
    entry = samples()[name]
    table = parse_spreadsheet(_FOLDER.joinpath(entry["file"]).read_bytes(), entry["file"])
    register = read_register(table, "depots", packs=packs).register
    marks = {key: Text(**entry[key]) for key in ("title", "credit") if key in entry}
    return Register(
        labelled(register.layout, name).model_copy(update={"public": True, **marks}), register.rows
    )
