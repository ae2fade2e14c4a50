"""`grainsage rules unread`: the messages that the chat did not understand."""

from dataclasses import asdict

import click

from ..actions import messages
from .options import echo_json, echo_lines, json_option, pack_option, shell_user


@click.command()
@pack_option
@click.option("--clear", is_flag=True, help="Remove them after listing them.")
@json_option
def unread(pack: str, clear: bool, as_json: bool) -> None:
    """List the messages that were not understood, the commonest first."""
    every = messages.list_unread(shell_user(), pack)
    if as_json:
        echo_json([asdict(each) for each in every])
    else:
        echo_lines(f"{each.times:>4}  {each.day}  {each.question:<14} {each.text}" for each in every)
    if clear:
        messages.forget_unread(shell_user(), pack, None)
