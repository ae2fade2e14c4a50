"""Options and output that several commands share."""

import getpass
import json
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from ...knowledge.errors import Refusal
from ...knowledge.store.notes import note_text
from ...knowledge.wording import LANGUAGES, Language, Text, listed, paragraph, say
from ..actions.rights import User
from ..actions.store import front_pack, waiting_drafts

if TYPE_CHECKING:
    from ..actions.publishing import Consent

LANGUAGE_KEY = "grainsage.language"
FILE = click.Path(dir_okay=False, path_type=Path)
INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _locale() -> str:
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")


def _remember(context: click.Context, _: click.Parameter, language: Language) -> Language:
    context.meta[LANGUAGE_KEY] = language
    return language


def _language_option(usual: Language, other: Language, help_: str) -> Callable[[Any], Any]:
    return click.option(
        "--lang",
        "language",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        default=lambda: other if _locale().startswith(other) else usual,
        callback=_remember,
        help=help_,
    )


language_option = _language_option("zh", "en", "Chinese, unless the locale is English.")
english_option = _language_option("en", "zh", "English, unless the locale is Chinese.")
pack_option = click.option(
    "--pack", default=front_pack, show_default="the front page's", metavar="NAME", help="The pack to use."
)
any_folder = click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
folder_pack = click.option(
    "--pack", metavar="NAME", help="The pack, unless the folder names its own.  [default: (the front page's)]"
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
sheet_option = click.option("--sheet", metavar="NAME", help="The workbook's sheet to read.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would change, and save nothing.")
force_option = click.option("--force", is_flag=True, help="Overwrite the file if it exists.")


def only_for(kind: str, *options: str) -> None:
    """Refuses the options, by their parameters' names, that mean nothing for this kind of table."""
    context = click.get_current_context()
    for parameter in context.command.params:
        if (
            parameter.name in options
            and context.get_parameter_source(parameter.name) is ParameterSource.COMMANDLINE
        ):
            raise Refusal(say("load_option_unused", option=parameter.opts[0], kind=kind))


def pair_of(setting: str) -> tuple[str, str]:
    parts = re.split("[=＝]", setting, maxsplit=1)
    if len(parts) < 2:
        raise Refusal(say("set_needs_equals", typed=setting))
    return parts[0], parts[1]


def echo_lines(lines: Iterable[str], *, err: bool = False) -> None:
    """Prints lines, without the control characters that a table's cells may hold."""
    for line in lines:
        click.echo(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line), err=err)


def output_file(path: Path, kinds: Sequence[str], *, force: bool) -> str:
    """Gives the path's suffix, and refuses another kind of file or one that exists."""
    if (kind := path.suffix.lower()) not in kinds:
        raise Refusal(say("file_kind", path=path, choices=listed(kinds)))
    if path.exists() and not force:
        raise Refusal(say("file_exists", path=path))
    return kind


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))


def mention_drafts(language: Language) -> None:
    """Says on stderr what an upgrade held back. It happened unasked, and waits for an engineer."""
    for draft in waiting_drafts(shell_user()):
        way = say("upgrade_by_command", pack=draft.pack, number=draft.number)
        echo_lines([paragraph([note_text(draft.note), way])[language]], err=True)


def shell_user() -> User:
    """The user of a command: an engineer, as whoever has the shell has the store's file."""
    return User(author(), "engineer")


def author() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "command line"


allow_late_option = click.option(
    "--allow-late",
    is_flag=True,
    help="Go ahead even if this offers varieties where they were too late before.",
)


def end_on_interrupt() -> None:
    """Lets Ctrl-C end the process at once.

    Python drops a KeyboardInterrupt inside z3's destructors, and goes on.
    """
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGINT, usual))


def consent_to_late(language: Language, *, allowed: bool) -> "Consent":
    """Lists the offers on stderr. Unless they are allowed, a terminal's user is asked, and a script stops."""
    end_on_interrupt()

    def consent(offers: Sequence[Text]) -> bool:
        heading = f"!! {say('impact_kind_late')[language]}"
        echo_lines([heading, *(f"  {offer[language]}" for offer in offers)], err=True)
        return allowed or (
            sys.stdin.isatty() and click.confirm(say("rules_publish_late")[language], err=True)
        )

    return consent
