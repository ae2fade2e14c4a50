"""Options that several commands share, and the reading of their values."""

import os
import re
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ...knowledge.errors import Refusal
from ...knowledge.wording import LANGUAGES, Language, listed, say
from ..actions.store import front_pack
from .console import LANGUAGE_KEY

FILE = click.Path(dir_okay=False, path_type=Path)
INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _locale() -> str:
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")


def _remember(context: click.Context, _: click.Parameter, language: Language) -> None:
    context.meta[LANGUAGE_KEY] = language


def _language_option(usual: Language, other: Language, help_: str) -> Callable[[Any], Any]:
    return click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        default=lambda: other if _locale().startswith(other) else usual,
        callback=_remember,
        expose_value=False,
        help=help_,
    )


language_option = _language_option("zh", "en", "Chinese, unless the locale is English.")
english_option = _language_option("en", "zh", "English, unless the locale is Chinese.")
pack_option = click.option(
    "--pack", default=front_pack, show_default="the front page's", metavar="NAME", help="The pack to use."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
sheet_option = click.option("--sheet", metavar="NAME", help="The workbook's sheet to read.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would change, and save nothing.")
force_option = click.option("--force", is_flag=True, help="Overwrite the file if it exists.")
allow_late_option = click.option(
    "--allow-late",
    is_flag=True,
    help="Go ahead even if this offers varieties where they were too late before.",
)


def stacked(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Makes one decorator of several. `--help` lists the options in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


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
    """Splits ID=VALUE at its first equals sign, which a Chinese keyboard types as ＝."""
    parts = re.split("[=＝]", setting, maxsplit=1)
    if len(parts) < 2:
        raise Refusal(say("set_needs_equals", typed=setting))
    return parts[0], parts[1]


def header_pair(setting: str) -> tuple[str, str]:
    """Splits HEADER=VALUE at its last equals sign, as a header may hold one. With none, the header is ""."""
    header, _, value = setting.replace("＝", "=").rpartition("=")
    return header, value.strip()


def output_file(path: Path, kinds: Sequence[str], *, force: bool) -> str:
    """Gives the path's suffix, and refuses another kind of file or one that exists."""
    if (kind := path.suffix.lower()) not in kinds:
        raise Refusal(say("file_kind", path=path, choices=listed(kinds)))
    if path.exists() and not force:
        raise Refusal(say("file_exists", path=path))
    return kind
