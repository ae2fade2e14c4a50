"""`import`, `export` and `table undo` for a pack's varieties and sites."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from ...knowledge.errors import Refusal
from ...knowledge.wording import Language, listed, say
from .options import echo_json, echo_lines

if TYPE_CHECKING:
    from ..actions.catalogue import Preview

PACK_TABLES = ("varieties", "sites")

loosen_option = click.option(
    "--update-cases",
    "loosen",
    is_flag=True,
    help="Varieties and sites: go ahead even if a case says that a variety must never be offered.",
)


def pairs_of(settings: Sequence[str], option: str) -> dict[str, str]:
    pairs = {}
    for typed in settings:
        name, _, value = typed.replace("＝", "=").rpartition("=")
        if not (name.strip() and value.strip()):
            raise Refusal(say("load_needs_equals", option=option, typed=typed))
        pairs[name.strip()] = value.strip()
    return pairs


def tell(preview: "Preview", pack: str, language: Language, *, dry_run: bool, as_json: bool) -> None:
    from ..render import catalogue

    if as_json:
        echo_json(
            {"pack": pack, "table": preview.kind, "dry_run": dry_run} | catalogue.as_json(preview, language)
        )
        return
    sections = [
        (heading, [listed([name, *cells], en=" · ", zh=" · ") for name, cells in rows])
        for heading, rows in catalogue.row_sections(preview)
    ]
    sections += [(say("preview_columns"), lines)] if (lines := catalogue.source_lines(preview)) else []
    sections += [(say("load_bars"), lines)] if (lines := catalogue.bar_lines(preview)) else []
    echo_lines([catalogue.headline(preview)[language]])
    for heading, lines in sections:
        echo_lines([heading[language], *(f"  {line[language]}" for line in lines)])
    echo_lines(f"! {line[language]}" for line in catalogue.remarks(preview, cases_follow=True))
    if dry_run:
        echo_lines([say("import_dry")[language]])
    elif preview.version:
        echo_lines([say("load_published", pack=pack, version=preview.version, kind=preview.kind)[language]])
