"""`grainsage notice`: the variety record in the text of an approval notice."""

from collections import Counter
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from ...knowledge.atomic_write import write_file
from ...knowledge.errors import Refusal
from ...knowledge.language.types import show_with_units
from ...knowledge.pack.folders import decoded
from ...knowledge.pack.model import Pack
from ...knowledge.wording import Text, listed, say
from ..actions import drafts
from ..actions.store import written_adviser
from .console import echo, echo_json, echo_lines, language, shell_user
from .options import FILE, force_option, json_option, language_option, output_file, pack_option

if TYPE_CHECKING:
    from ...knowledge.notices.passages import Record
    from ..actions.notices import NoticePreview

#: How PDF, Word and picture files start.
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--out", type=FILE, metavar="CSV", help="Also write the rows, for `import varieties`.")
@force_option
@json_option
@pack_option
@language_option
def notice(file: IO[bytes], out: Path | None, force: bool, as_json: bool, pack: str) -> None:
    """Read approval notices from a text FILE (- for standard input). Nothing is stored."""
    from ...knowledge.notices.reading import LONGEST_PASTE
    from ..actions import notices

    if out:
        output_file(out, [".csv"], force=force)
    content, name = file.read(4 * LONGEST_PASTE + 1), getattr(file, "name", "-")
    if content.startswith(_NOT_TEXT):
        raise Refusal(say("notice_not_text", path=name))
    if len(content) > 4 * LONGEST_PASTE:
        raise Refusal(say("notice_too_long", limit=LONGEST_PASTE))
    user = shell_user()
    work, adviser = drafts.workspace(user, pack), written_adviser(pack)
    records = notices.records(user, adviser.pack, decoded(content, name))
    rows = _rows(records, adviser.pack) if out else b""
    previews: list[tuple[Record, NoticePreview]] = []
    for record in records:
        try:
            previews.append((record, notices.preview(user, work, adviser, record.cells)))
        except Refusal as refusal:  # it does not fit the values that the variety already has
            raise Refusal(say("labelled", label=record.name, value=refusal.text)) from None
    if out:
        if refusal := next((preview.refusal for _, preview in previews if preview.refusal), None):
            raise Refusal(refusal)
        write_file(out, rows)
    if as_json:
        echo_json({"records": [_as_json(record, preview) for record, preview in previews]})
    else:
        for number, (record, preview) in enumerate(previews):
            if number:
                echo("")
            _echo_record(record, preview, adviser.pack)
    if out:
        echo(say("notice_written", path=out, pack=pack), err=True)


def _rows(records: list["Record"], pack: Pack) -> bytes:
    """The records as CSV: only the columns that were read, so an import leaves a variety's others alone."""
    from ...knowledge.spreadsheets.writing import write_csv

    names = [record.name for record in records]
    if None in names:
        raise Refusal(say("notice_row_needs_name", number=names.index(None) + 1))
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refusal(say("notice_row_twice", name=twice[0]))
    rows = [
        {r.column: r.value if isinstance(r.value, float) else r.cell for r in each.readings}
        for each in records
    ]
    columns = (name.partition(".")[2] for name in pack.varieties.columns)
    header = [column for column in columns if any(column in row for row in rows)]
    return write_csv(header, ([row.get(column) for column in header] for row in rows))


def _as_json(record: "Record", preview: "NoticePreview") -> dict[str, object]:
    return {
        "name": record.name,
        "values": {reading.column: reading.value for reading in record.readings},
        "evidence": {
            r.column: {"words": r.words, "how": r.how and r.how[language()]} for r in record.readings
        },
        "doubts": [{"column": d.column, "words": d.words, "text": d.why[language()]} for d in record.doubts],
        "existing": preview.key,
        "changes": {column: {"from": was, "to": now} for column, (was, now) in preview.changes.items()},
        "warnings": [warning[language()] for warning in (preview.refusal, *preview.warnings) if warning],
        "sites": list(preview.offered.sites),
        "obstacles": [obstacle[language()] for obstacle in preview.offered.obstacles],
    }


def _echo_record(record: "Record", preview: "NoticePreview", pack: Pack) -> None:
    def echo_with_words(text: Text, words: str, how: Text | None = None) -> None:
        echo_lines([listed(filter(None, [text, words and f"“{words}”", how]), en="  ", zh="  ")], "  ")

    echo(record.name or say("notice_unnamed"))
    for reading in record.readings:
        column = f"variety.{reading.column}"
        value = show_with_units(pack.scope.types[column], reading.value)
        echo_with_words(say("labelled", label=pack.label(column), value=value), reading.words, reading.how)
    if record.doubts:
        echo(say("notice_doubts"))
    for doubt in record.doubts:
        echo_with_words(doubt.text(pack), doubt.words)
    echo(preview.standing)
    echo_lines([*preview.change_lines(pack), *preview.warnings], "  ")
    echo(preview.where_offered)
    if sites := preview.offered.sites:
        echo_lines([listed(sites.values())], "  ")
    echo_lines(preview.offered.obstacles, "  ")
