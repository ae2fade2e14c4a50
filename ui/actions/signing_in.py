"""Finding out who someone is: by a password, a sign-in's cookie, an API token or the one-time code."""

import re
import secrets
from dataclasses import dataclass

from ...knowledge.errors import Refusal
from ...knowledge.store.accounts.guesses import IN_KNOWN_BROWSER, THE_CODE, Guesses
from ...knowledge.store.accounts.storage import (
    Accounts,
    checked_name,
    checked_password,
    hashed,
    key_of,
    verified,
)
from ...knowledge.store.accounts.tokens import Kind, Tokens
from ...knowledge.store.versions import Store
from ...knowledge.wording import say
from .rights import FARMER, User
from .store import knowledge

SIGN_IN_DAYS, BROWSER_DAYS, CODE_DAYS = 14, 365, 7
#: None that can be mistaken for another.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTWXYZ23456789"


class NotKnown(Refusal):
    """A wrong password, code or token."""


@dataclass(frozen=True)
class Caller:
    """Where a try comes from."""

    address: str
    #: The mark that this browser got when it last signed in.
    browser: str = ""


@dataclass(frozen=True)
class SignedIn:
    token: str
    browser: str


def _user(kind: Kind, token: str) -> User | None:
    with knowledge() as store:
        key = Tokens(store.db, kind).holder(token)
        account = Accounts(store.db).find(key) if key else None
    return account and User(account.name, account.role)


def user_of_cookie(token: str) -> User:
    """Read from the store each time, so that a sign-out or a new role holds at once."""
    return (token and _user("sign-in", token)) or FARMER


def user_of_bearer(authorization: str | None) -> User:
    """From a request's Authorization header. With none, it is a farmer's."""
    if authorization is None:
        return FARMER
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer" or (user := _user("api", token.strip())) is None:
        raise NotKnown(say("token_wrong"))
    return user


def sign_in(name: str, password: str, caller: Caller, new_password: str | None = None) -> SignedIn:
    """With `new_password`, that takes the old one's place, and the account's other sign-ins end."""
    if new_password is not None:
        checked_password(new_password, name)
    with knowledge() as store:
        accounts, guesses = Accounts(store.db), Guesses(store.db)
        with store.writing():
            # A browser that has signed in under this name is counted apart, so no stranger makes it wait.
            known = Tokens(store.db, "browser").holder(caller.browser) == (key := key_of(name))
            guess = (IN_KNOWN_BROWSER + key, caller.browser) if known else (key, caller.address)
            guesses.admit(*guess)
            stored = accounts.password_hash(name)
        kept = verified(stored, password)
        if kept and new_password is not None:
            kept = hashed(new_password)
        with store.writing():
            if not kept or accounts.password_hash(name) != stored:  # it may have changed meanwhile
                raise NotKnown(say("sign_in_wrong" if new_password is None else "password_wrong"))
            guesses.forgive(*guess)
            accounts.set_password_hash(name, kept)
            if new_password is not None:
                Tokens(store.db, "sign-in").revoke_all(name)
            return _admit(store, name, caller)


def _admit(store: Store, name: str, caller: Caller) -> SignedIn:
    browsers = Tokens(store.db, "browser")
    browsers.end(caller.browser)
    return SignedIn(Tokens(store.db, "sign-in").issue(name, SIGN_IN_DAYS), browsers.issue(name, BROWSER_DAYS))


def sign_out(token: str) -> None:
    if user_of_cookie(token) != FARMER:
        with knowledge() as store, store.writing():
            Tokens(store.db, "sign-in").end(token)


def needs_engineer() -> bool:
    with knowledge() as store:
        return not Accounts(store.db).engineers()


def new_code(user: User) -> str | None:
    """The code that makes the first engineer, if there is none. It replaces any earlier code."""
    user.require("engineer")
    with knowledge() as store, store.writing():
        if Accounts(store.db).engineers():
            return None
        code, codes = "".join(secrets.choice(_CODE_LETTERS) for _ in range(12)), Tokens(store.db, "setup")
        codes.revoke_all("")
        codes.issue("", CODE_DAYS, secret=code)
        Guesses(store.db).forgive(THE_CODE)
    return "-".join(re.findall("....", code))


def first_engineer(code: str, name: str, password: str, caller: Caller) -> SignedIn:
    code = re.sub(r"\W", "", key_of(code)).upper()
    checked_password(password, checked_name(name))
    with knowledge() as store:
        accounts, codes = Accounts(store.db), Tokens(store.db, "setup")
        with store.writing():
            Guesses(store.db).admit(THE_CODE, caller.address)
        password_hash = hashed(password)
        with store.writing():
            if accounts.engineers() or codes.holder(code) is None:
                raise NotKnown(say("code_wrong"))
            accounts.add(name, "engineer", password_hash)
            codes.revoke_all("")
            Guesses(store.db).forgive(THE_CODE)
            return _admit(store, name, caller)
