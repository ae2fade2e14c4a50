"""`grainsage rules impact`: what publishing would do to advice."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from ...inference.verify.impact.differences import Admission
from ...inference.verify.impact.preview import Impact
from ...inference.verify.impact.report import (
    admission_words,
    by_variety,
    changes,
    field_words,
    impact_report,
    unoffered_words,
)
from ...knowledge.wording import Language, Text, listed, say
from ..actions import trials
from .options import any_folder, echo_json, echo_lines, english_option, folder_pack, json_option, shell_user

_SHOWN = 20


@click.command()
@any_folder
@folder_pack
@english_option
@json_option
def impact(folder: Path | None, pack: str | None, language: Language, as_json: bool) -> None:
    """Show how the folder, or your draft, would change advice."""
    found = trials.folder_impact(shell_user(), pack, folder)
    if as_json:
        echo_json(impact_report(found, language).as_dict())
    else:
        echo_lines(" " * indent + text[language] for indent, text in _lines(found))


def _admitted(kind: str, admitted: Sequence[Admission]) -> Iterator[tuple[int, Text]]:
    if groups := by_variety(admitted):
        yield 0, listed(["!!" if kind == "late" else "!", say(f"impact_kind_{kind}")], en=" ", zh=" ")
    for worst, *others in groups[:_SHOWN]:
        name = say("impact_variety_at", name=worst.name, count=len(others) + 1)
        yield 2, listed([name, _by(admission_words(worst), worst.rules)], en=" · ", zh=" · ")
    if len(groups) > _SHOWN:
        yield 2, say("impact_rest", count=len(groups) - _SHOWN)


def _by(text: Text, rules: tuple[str, ...]) -> Text:
    return say("aside", main=text, aside=listed(rules)) if rules else text


def _lines(found: Impact) -> Iterator[tuple[int, Text]]:
    yield 0, found.summary
    yield from _admitted("late", found.late)
    yield from _admitted("let_in", found.let_in)
    yield from ((0, unoffered_words(each)) for each in found.unoffered)
    for each in found.differences[:_SHOWN]:
        counts = {"before": each.passed or 0, "after": each.passing or 0}
        yield 0, say("impact_row", field=field_words(each.field), **counts)
        yield from ((2, _by(line.text, line.rules)) for line in changes(each))
    if len(found.differences) > _SHOWN:
        yield 0, say("impact_rest", count=len(found.differences) - _SHOWN)
    if found.untried:
        yield 0, say("impact_untried", count=found.untried)
