"""`grainsage rules`: exporting, checking and publishing a pack's files, and its versions."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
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
from ...inference.verify.review import check_for_publishing, described, explained
from ...knowledge.editing.diff import summary
from ...knowledge.errors import BrokenPack, Problem
from ...knowledge.pack.json_schema import json_schema
from ...knowledge.store.notes import note_text
from ...knowledge.wording import Language, Text, listed, say
from ..actions import drafts, previews, rule_folders
from ..actions import rules as actions
from ..actions.publishing import Publication
from .options import (
    FOLDER,
    allow_late_option,
    any_folder,
    consent_to_late,
    dry_run_option,
    echo_json,
    echo_lines,
    end_on_interrupt,
    english_option,
    folder_pack,
    json_option,
    pack_option,
    shell_user,
)
from .proposals import COMMANDS

_SHOWN = 20


@click.group(commands=COMMANDS)
@click.pass_context
def rules(context: click.Context) -> None:
    """Export, check, test and publish a pack's rules."""
    if context.invoked_subcommand in ("check", "test", "impact", "rollback"):
        end_on_interrupt()


@rules.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@pack_option
@click.option("--draft", type=int, metavar="N", help="Export this draft instead of the published version.")
@english_option
def export(folder: Path, pack: str, draft: int | None, language: Language) -> None:
    """Write the published rules, cases and tables into a new folder."""
    snapshot = rule_folders.export(shell_user(), pack, folder, draft)
    what = say("rules_version" if draft is None else "rules_draft", number=snapshot.number)
    click.echo(say("rules_exported", pack=pack, what=what, folder=folder)[language])


@rules.command()
@any_folder
@folder_pack
@english_option
@json_option
def check(folder: Path | None, pack: str | None, language: Language, as_json: bool) -> None:
    """Name every error and warning in the folder's rules, or in the published ones."""
    submitted = rule_folders.submission(shell_user(), pack, folder)
    review = check_for_publishing(submitted.files, submitted.published)
    if as_json:
        echo_json([_as_json(problem, language) for problem in review.problems])
    else:
        for problem in review.problems:
            echo_lines([described(problem)[language]])
        errors = len(review.errors)
        click.echo(say("check_counts", errors=errors, warnings=len(review.problems) - errors)[language])
    if review.errors:
        raise SystemExit(1)


def _as_json(problem: Problem, language: Language) -> dict[str, object]:
    plain = {key: getattr(problem, key) for key in ("kind", "severity", "rule", "file", "line")}
    return plain | {"message": explained(problem)[language], "example": dict(problem.example)}


@rules.command()
@any_folder
@folder_pack
@english_option
def test(folder: Path | None, pack: str | None, language: Language) -> None:
    """Run the folder's cases, or the published ones."""
    examined = check_for_publishing(rule_folders.submission(shell_user(), pack, folder).files)
    if examined.adviser is None:
        raise BrokenPack(*examined.errors)
    for failure in examined.failures:
        click.echo(failure.located[language], err=True)
    failed = len({failure.rule for failure in examined.failures})
    passed = len(examined.adviser.pack.cases) - failed
    click.echo(say("rules_tested", passed=passed, failed=failed)[language])
    if failed:
        raise SystemExit(1)


@rules.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@folder_pack
@click.option("--note", default="", help="What changed, for the log.")
@click.option(
    "--overwrite",
    is_flag=True,
    help="Where someone has published another change to the same thing, replace it.",
)
@allow_late_option
@english_option
def publish(
    folder: Path, pack: str | None, note: str, overwrite: bool, allow_late: bool, language: Language
) -> None:
    """Make the folder the next version, if it has no errors and its cases pass."""
    submitted = rule_folders.submission(shell_user(), pack, folder)
    consent = consent_to_late(language, allowed=allow_late)
    done = rule_folders.publish(shell_user(), submitted, folder, note, overwrite=overwrite, consent=consent)
    _tell(done, language)
    if merged_in := submitted.merged_in:
        click.echo(say("rules_merged_in")[language])
        _list(summary(merged_in, submitted.own, submitted.files), language)


def _tell(publication: Publication, language: Language) -> None:
    version, key = publication.version, "rules_published" if publication.changes else "rules_same"
    click.echo(say(key, pack=version.pack, number=version.number)[language])
    _list(summary(publication.changes, publication.before, publication.files), language)
    echo_lines(f"! {note[language]}" for note in publication.notes)


def _list(lines: Sequence[Text], language: Language) -> None:
    echo_lines(f"  {line[language]}" for line in lines)


@rules.command()
@click.argument("number", metavar="DRAFT", type=int)
@pack_option
@english_option
def discard(number: int, pack: str, language: Language) -> None:
    """Close a draft without publishing it, and list what it held."""
    work = drafts.workspace(shell_user(), pack, number)
    drafts.discard(shell_user(), work)
    click.echo(say("rules_discarded", pack=pack, number=number)[language])
    _list(summary(work.changes, work.published, work.files), language)


@rules.command()
@pack_option
@english_option
def log(pack: str, language: Language) -> None:
    """List the versions, and the open drafts."""
    user = shell_user()
    for word, snapshots in (("version", actions.log(user, pack)), ("draft", drafts.open_drafts(user, pack))):
        for each in snapshots:
            what, note = say(f"rules_{word}", number=each.number), note_text(each.note)
            echo_lines([f"{what[language]}  {each.created[:19]}Z  {each.author}  {note[language]}"])


@rules.command()
@click.argument("version", type=int, required=False)
@pack_option
@english_option
def diff(version: int | None, pack: str, language: Language) -> None:
    """Show what a version changed; by default, the latest."""
    for change in actions.changes_in(shell_user(), pack, version).changes:
        echo_lines([f"@@ {change.item} ({say(f'bench_tag_{change.kind}')[language]})", *change.diff])


@rules.command()
@click.argument("version", type=int)
@pack_option
@click.option(
    "--exactly", is_flag=True, help="Also undo what upgrades have brought since, safety fixes included."
)
@dry_run_option
@english_option
def rollback(version: int, pack: str, exactly: bool, dry_run: bool, language: Language) -> None:
    """Say what would go, and publish an earlier version again, as a new one."""
    user = shell_user()

    def confirm(lines: list[Text]) -> None:
        echo_lines(line[language] for line in lines)
        if lines and sys.stdin.isatty():
            click.confirm(say("rollback_sure")[language], abort=True)

    if dry_run:
        same = say("rules_same", pack=pack, number=actions.log(user, pack)[0].number)
        lines = actions.preview_rollback(user, pack, version, exactly=exactly)
        echo_lines(line[language] for line in lines or [same])
        return
    done = actions.rollback(user, pack, version, exactly=exactly, confirm=confirm)
    key = "rules_published" if done.changes else "rules_same"
    click.echo(say(key, pack=pack, number=done.version.number)[language])


@rules.command()
def schema() -> None:
    """Print the JSON Schema of rule files, for editors."""
    echo_json(json_schema())


@rules.command()
@any_folder
@folder_pack
@english_option
@json_option
def impact(folder: Path | None, pack: str | None, language: Language, as_json: bool) -> None:
    """Show how the folder, or your draft, would change advice."""
    found = previews.folder_impact(shell_user(), pack, folder)
    if as_json:
        echo_json(impact_report(found, language).as_dict())
    else:
        echo_lines(" " * indent + text[language] for indent, text in _impact_lines(found))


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


def _impact_lines(found: Impact) -> Iterator[tuple[int, Text]]:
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


@rules.command()
@pack_option
@click.option("--clear", is_flag=True, help="Remove them after listing them.")
@json_option
def unread(pack: str, clear: bool, as_json: bool) -> None:
    """List the messages that were not understood, the commonest first."""
    from ..actions import advice  # here, as it loads the chat

    every = advice.list_unread(shell_user(), pack)
    if as_json:
        echo_json([asdict(each) for each in every])
    else:
        echo_lines(f"{each.times:>4}  {each.day}  {each.question:<14} {each.text}" for each in every)
    if clear:
        advice.forget_unread(shell_user(), pack, None)
