"""`grainsage user`: accounts, and their tokens for the API."""

import sys
from datetime import date
from typing import get_args

import click

from ...knowledge.errors import Refusal
from ...knowledge.store.accounts import AccountRole, typed_twice
from ...knowledge.wording import say
from ..actions import accounts
from .console import echo, echo_json, echo_lines, language, shell_user
from .options import json_option, language_option

_ROLES = click.Choice(get_args(AccountRole), case_sensitive=False)


def _new_password() -> str:
    """Reads a password: typed twice, unseen; or the first line that is piped in."""
    if not sys.stdin.isatty():
        try:
            return sys.stdin.readline(4096).rstrip("\r\n")
        except UnicodeDecodeError as error:
            raise Refusal(say("password_not_text")) from error
    prompts = (say(key)[language()] for key in ("password", "password_again"))
    return typed_twice(*(click.prompt(prompt, hide_input=True, err=True) for prompt in prompts))


def _mention_no_engineer(was: AccountRole) -> None:
    if was == "engineer" and accounts.needs_engineer():
        echo(say("account_no_engineer"), err=True)


@click.group()
def user() -> None:
    """Manage who may sign in."""


@user.command()
@click.argument("name")
@click.option("--role", type=_ROLES, default="staff", show_default=True, help="What they may do.")
@language_option
def add(name: str, role: AccountRole) -> None:
    """Make an account. The password is asked for, or read from a pipe."""
    name = accounts.free_name(shell_user(), name)
    accounts.add(shell_user(), name, role, _new_password())
    echo(say("account_added", name=name, role=say(f"account_role_{role}")))


@user.command("list")
@language_option
@json_option
def list_(as_json: bool) -> None:
    """List the accounts."""
    found = [(a.name, a.role, str(date.fromtimestamp(a.created))) for a in accounts.accounts(shell_user())]
    if as_json:
        echo_json([{"name": name, "role": role, "created": created} for name, role, created in found])
        return
    lines = [f"{role:<9} {created}  {name}" for name, role, created in found]
    echo_lines(lines or [say("accounts_none")])


@user.command()
@click.argument("name")
@language_option
def remove(name: str) -> None:
    """Remove an account, with its sign-ins and tokens."""
    account = accounts.account(shell_user(), name)
    accounts.remove(shell_user(), name, even_the_last=True)
    echo(say("deleted", name=account.name))
    _mention_no_engineer(account.role)


@user.command()
@click.argument("name")
@language_option
def password(name: str) -> None:
    """Give an account a new password, and sign it out everywhere."""
    name = accounts.account(shell_user(), name).name
    accounts.set_password(shell_user(), name, _new_password())
    echo(say("password_changed", name=name))


@user.command()
@click.argument("name")
@click.argument("role", type=_ROLES)
@language_option
def role(name: str, role: AccountRole) -> None:
    """Change an account's role."""
    account = accounts.account(shell_user(), name)
    accounts.set_role(shell_user(), name, role, even_the_last=True)
    echo(say("account_role_set", name=account.name, role=say(f"account_role_{role}")))
    _mention_no_engineer(account.role)


@user.group()
def token() -> None:
    """Make, list and revoke an account's tokens for the API."""


@token.command("add")
@click.argument("name")
@click.option("--label", default="", metavar="TEXT", help="What it is for.")
@click.option("--days", default=accounts.TOKEN_DAYS, show_default=True, help="How long it works.")
@language_option
def add_token(name: str, label: str, days: int) -> None:
    """Print a new token. It is shown only this once."""
    click.echo(accounts.add_token(shell_user(), name, label, days))
    echo(say("token_once"), err=True)


@token.command("list")
@click.argument("name")
@language_option
@json_option
def list_tokens(name: str, as_json: bool) -> None:
    """List an account's tokens."""
    found = [token.spelt() for token in accounts.tokens(shell_user(), name)]
    if as_json:
        echo_json(found)
        return
    lines = [f"{say('token_line', **token)[language()]}  {token['label']}".rstrip() for token in found]
    echo_lines(lines or [say("tokens_none")])


@token.command()
@click.argument("name")
@click.argument("id_", metavar="ID")
@language_option
def revoke(name: str, id_: str) -> None:
    """End a token, by the id that `list` shows."""
    accounts.revoke_token(shell_user(), name, id_)
    echo(say("token_revoked", id=id_))
