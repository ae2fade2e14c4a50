"""`grainsage rules impact`: what publishing would do to advice."""

from collections.abc import Iterator
from pathlib import Path

import click

from ...inference.impact import Impact
from ...inference.impact_report import admission_words, by_variety, changes, field_words, impact_json
from ...knowledge.wording import LANGUAGES, Language, Text, listed, say
from ..actions import trials
from ..actions.knowledge import DEFAULT_PACK
from .options import echo_json, echo_lines, json_option, shell_user

_SHOWN = 20


@click.command()
@click.argument(
    "folder", metavar="[DIR]", type=click.Path(exists=True, file_okay=False, path_type=Path), required=False
)
@click.option(
    "--pack", metavar="NAME", help=f"The pack, unless the folder names its own.  [default: {DEFAULT_PACK}]"
)
@click.option("--lang", "language", type=click.Choice(LANGUAGES, case_sensitive=False), default="en")
@json_option
def impact(folder: Path | None, pack: str | None, language: Language, as_json: bool) -> None:
    """Show how the folder, or your draft, would change advice."""
    found = trials.folder_impact(shell_user(), pack, folder)
    if as_json:
        echo_json(impact_json(found, language))
    else:
        echo_lines(" " * indent + text[language] for indent, text in _lines(found))


def _by(text: Text, rules: tuple[str, ...]) -> Text:
    return say("aside", main=text, aside=listed(rules)) if rules else text


def _lines(found: Impact) -> Iterator[tuple[int, Text]]:
    yield 0, found.summary
    for kind, admitted in (("late", found.late), ("let_in", found.let_in)):
        if groups := by_variety(admitted):
            yield 0, listed(["!!" if kind == "late" else "!", say(f"impact_kind_{kind}")], en=" ", zh=" ")
        for worst, *others in groups[:_SHOWN]:
            name = say("impact_variety_at", name=worst.name, count=len(others) + 1)
            yield 2, listed([name, _by(admission_words(worst), worst.rules)], en=" · ", zh=" · ")
        if len(groups) > _SHOWN:
            yield 2, say("impact_rest", count=len(groups) - _SHOWN)
    for each in found.differences[:_SHOWN]:
        counts = {"before": each.passed or 0, "after": each.passing or 0}
        yield 0, say("impact_row", field=field_words(each.field), **counts)
        yield from ((2, _by(line.text, line.rules)) for line in changes(each))
    if len(found.differences) > _SHOWN:
        yield 0, say("impact_rest", count=len(found.differences) - _SHOWN)
    if found.untried:
        yield 0, say("impact_untried", count=found.untried)
