"""`--allow-late`, for every command that publishes at once."""

import signal
import sys
import threading
from collections.abc import Sequence

import click

from ...knowledge.wording import Language, Text, say
from ..actions.late import Consent
from .options import echo_lines

allow_late_option = click.option(
    "--allow-late",
    is_flag=True,
    help="Go ahead even if this offers varieties where they were too late before.",
)


def end_on_interrupt() -> None:
    """For a command that runs z3: Python drops a KeyboardInterrupt inside its destructors, and goes on."""
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGINT, usual))


def consent_to_late(language: Language, *, allowed: bool) -> Consent:
    """Lists the offers on stderr. Unless they are allowed, a terminal's user is asked, and a script stops."""
    end_on_interrupt()

    def consent(offers: Sequence[Text]) -> bool:
        heading = f"!! {say('impact_kind_late')[language]}"
        echo_lines([heading, *(f"  {offer[language]}" for offer in offers)], err=True)
        return allowed or (
            sys.stdin.isatty() and click.confirm(say("rules_publish_late")[language], err=True)
        )

    return consent
