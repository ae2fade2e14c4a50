"""Managing accounts, and their tokens for the API."""

from dataclasses import replace

from ...knowledge.errors import Refusal
from ...knowledge.store.accounts.guesses import IN_KNOWN_BROWSER, Guesses
from ...knowledge.store.accounts.storage import (
    Account,
    AccountRole,
    Accounts,
    checked_password,
    hashed,
    key_of,
)
from ...knowledge.store.accounts.tokens import MOST_TOKENS, Token, Tokens
from ...knowledge.store.drafts import Drafts
from ...knowledge.store.versions import Store
from ...knowledge.wording import say
from .rights import User
from .store import knowledge

TOKEN_DAYS, MOST_TOKEN_DAYS = 365, 3650
LONGEST_LABEL = 60


def accounts(user: User) -> list[Account]:
    user.require("engineer")
    with knowledge() as store:
        return Accounts(store.db).all()


def account(user: User, name: str) -> Account:
    with knowledge() as store:
        return _own(user, store, name)


def free_name(user: User, typed: str) -> str:
    """The name as a new account would have it."""
    user.require("engineer")
    with knowledge() as store:
        return Accounts(store.db).free_name(typed)


def add(user: User, name: str, role: AccountRole, password: str) -> Account:
    user.require("engineer")
    password_hash = hashed(checked_password(password, free_name(user, name)))
    with knowledge() as store, store.writing():
        if role == "engineer":
            Tokens(store.db, "setup").revoke_all("")
        added = Accounts(store.db).add(name, role, password_hash)
        if added.name != user.name:  # whoever works at the shell keeps their own
            _set_drafts_apart(store, added.name)
        return added


def _set_drafts_apart(store: Store, name: str) -> None:
    """Keep an earlier holder's open drafts from a new account, under an author that no account can be."""
    for drafts in (Drafts(store, pack) for pack in store.packs()):
        for draft in drafts.open():
            if draft.author == name:
                drafts.save(replace(draft, author=f"{name} ({draft.created[:10]})"))


def remove(user: User, name: str, *, even_the_last: bool = False) -> None:
    user.require("engineer")
    with knowledge() as store, store.writing():
        _check_spare(store, name, even_the_last=even_the_last)
        Accounts(store.db).remove(name)


def set_role(user: User, name: str, role: AccountRole, *, even_the_last: bool = False) -> None:
    user.require("engineer")
    with knowledge() as store, store.writing():
        _check_spare(store, name, even_the_last=even_the_last or role == "engineer")
        if role == "engineer":
            Tokens(store.db, "setup").revoke_all("")
        Accounts(store.db).set_role(name, role)


def _check_spare(store: Store, name: str, *, even_the_last: bool) -> None:
    found = Accounts(store.db).get(name)
    if not even_the_last and Accounts(store.db).engineers() == [found]:
        raise Refusal(say("account_last_engineer", name=found.name))


def set_password(user: User, name: str, password: str) -> None:
    """Replace a forgotten password. That ends its sign-ins, and any wait for wrong guesses."""
    user.require("engineer")
    password_hash = hashed(checked_password(password, account(user, name).name))
    with knowledge() as store, store.writing():
        Accounts(store.db).set_password_hash(name, password_hash)
        Tokens(store.db, "sign-in").revoke_all(name)
        for who in (key_of(name), IN_KNOWN_BROWSER + key_of(name)):
            Guesses(store.db).forgive(who)


def _own(user: User, store: Store, name: str) -> Account:
    """Staff reach only their own account."""
    user.require("staff")
    if key_of(name) != key_of(user.name):
        user.require("engineer")
    return Accounts(store.db).get(name)


def tokens(user: User, name: str) -> list[Token]:
    with knowledge() as store:
        return Tokens(store.db, "api").of(_own(user, store, name).name)


def add_token(user: User, name: str, label: str, days: int = TOKEN_DAYS) -> str:
    """The token itself, which cannot be had again."""
    with knowledge() as store, store.writing():
        name, label = _own(user, store, name).name, " ".join(label.split())
        if len(label) > LONGEST_LABEL or not label.isprintable():
            raise Refusal(say("token_label_unusable", limit=LONGEST_LABEL))
        if not 1 <= days <= MOST_TOKEN_DAYS:
            raise Refusal(say("token_days_unusable", limit=MOST_TOKEN_DAYS))
        if len(Tokens(store.db, "api").of(name)) >= MOST_TOKENS:
            raise Refusal(say("token_too_many", limit=MOST_TOKENS))
        return Tokens(store.db, "api").issue(name, days, label)


def revoke_token(user: User, name: str, id_: str) -> None:
    with knowledge() as store, store.writing():
        name, api = _own(user, store, name).name, Tokens(store.db, "api")
        if id_ not in (token.id for token in api.of(name)):
            raise Refusal(say("token_unknown", name=name))
        api.revoke(name, id_)
