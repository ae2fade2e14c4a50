"""`grainsage user`: accounts, and their tokens for the API."""

import sys
from datetime import date
from typing import get_args

import click

from ...knowledge.errors import Refusal
from ...knowledge.store.accounts import AccountRole, typed_twice
from ...knowledge.wording import Language, say
from ..actions import accounts
from .options import echo_json, echo_lines, json_option, language_option, shell_user

_ROLES = click.Choice(get_args(AccountRole), case_sensitive=False)


def _new_password(language: Language) -> str:
    """Reads a password: typed twice, unseen; or the first line that is piped in."""
    if not sys.stdin.isatty():
        try:
            return sys.stdin.readline(4096).rstrip("\r\n")
        except UnicodeDecodeError as error:
            raise Refusal(say("password_not_text")) from error
    prompts = (say(key)[language] for key in ("password", "password_again"))
    return typed_twice(*(click.prompt(prompt, hide_input=True, err=True) for prompt in prompts))


def _mention_no_engineer(language: Language, was: AccountRole) -> None:
    if was == "engineer" and accounts.needs_engineer():
        click.echo(say("account_no_engineer")[language], err=True)


@click.group()
def user() -> None:
    """Manage who may sign in."""


@user.command()
@click.argument("name")
@click.option("--role", type=_ROLES, default="staff", show_default=True, help="What they may do.")
@language_option
def add(name: str, role: AccountRole, language: Language) -> None:
    """Make an account. The password is asked for, or read from a pipe."""
    name = accounts.free_name(shell_user(), name)
    accounts.add(shell_user(), name, role, _new_password(language))
    echo_lines([say("account_added", name=name, role=say(f"account_role_{role}"))[language]])


@user.command("list")
@language_option
@json_option
def list_(language: Language, as_json: bool) -> None:
    """List the accounts."""
    found = [(a.name, a.role, str(date.fromtimestamp(a.created))) for a in accounts.accounts(shell_user())]
    if as_json:
        echo_json([{"name": name, "role": role, "created": created} for name, role, created in found])
        return
    lines = [f"{role:<9} {created}  {name}" for name, role, created in found]
    echo_lines(lines or [say("accounts_none")[language]])


@user.command()
@click.argument("name")
@language_option
def remove(name: str, language: Language) -> None:
    """Remove an account, with its sign-ins and tokens."""
    account = accounts.account(shell_user(), name)
    accounts.remove(shell_user(), name, even_the_last=True)
    echo_lines([say("deleted", name=account.name)[language]])
    _mention_no_engineer(language, account.role)


@user.command()
@click.argument("name")
@language_option
def password(name: str, language: Language) -> None:
    """Give an account a new password, and sign it out everywhere."""
    name = accounts.account(shell_user(), name).name
    accounts.set_password(shell_user(), name, _new_password(language))
    echo_lines([say("password_changed", name=name)[language]])


@user.command()
@click.argument("name")
@click.argument("role", type=_ROLES)
@language_option
def role(name: str, role: AccountRole, language: Language) -> None:
    """Change an account's role."""
    account = accounts.account(shell_user(), name)
    accounts.set_role(shell_user(), name, role, even_the_last=True)
    echo_lines([say("account_role_set", name=account.name, role=say(f"account_role_{role}"))[language]])
    _mention_no_engineer(language, account.role)


@user.group()
def token() -> None:
    """Make, list and revoke an account's tokens for the API."""


@token.command("add")
@click.argument("name")
@click.option("--label", default="", metavar="TEXT", help="What it is for.")
@click.option("--days", default=accounts.TOKEN_DAYS, show_default=True, help="How long it works.")
@language_option
def add_token(name: str, label: str, days: int, language: Language) -> None:
    """Print a new token. It is shown only this once."""
    click.echo(accounts.add_token(shell_user(), name, label, days))
    click.echo(say("token_once")[language], err=True)


@token.command("list")
@click.argument("name")
@language_option
@json_option
def list_tokens(name: str, language: Language, as_json: bool) -> None:
    """List an account's tokens."""
    found = [token.spelt() for token in accounts.tokens(shell_user(), name)]
    if as_json:
        echo_json(found)
        return
    lines = [f"{say('token_line', **token)[language]}  {token['label']}".rstrip() for token in found]
    echo_lines(lines or [say("tokens_none")[language]])


@token.command()
@click.argument("name")
@click.argument("id_", metavar="ID")
@language_option
def revoke(name: str, id_: str, language: Language) -> None:
    """End a token, by the id that `list` shows."""
    accounts.revoke_token(shell_user(), name, id_)
    echo_lines([say("token_revoked", id=id_)[language]])
