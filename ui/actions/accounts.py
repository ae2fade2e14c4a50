"""Accounts: managing them and their API tokens, signing in, and each one's inbox."""

import re
import secrets
from dataclasses import dataclass, replace

from ...knowledge.errors import Refusal
from ...knowledge.store import inbox
from ...knowledge.store.accounts import (
    IN_KNOWN_BROWSER,
    MOST_TOKENS,
    THE_CODE,
    Account,
    AccountRole,
    Accounts,
    Guesses,
    Kind,
    Token,
    Tokens,
    checked_name,
    checked_password,
    hashed,
    key_of,
    verified,
)
from ...knowledge.store.drafts import Drafts
from ...knowledge.store.versions import Store
from ...knowledge.wording import say
from .rights import FARMER, User
from .store import knowledge

TOKEN_DAYS, MOST_TOKEN_DAYS = 365, 3650
LONGEST_LABEL = 60
SIGN_IN_DAYS, BROWSER_DAYS, CODE_DAYS = 14, 365, 7
#: None that can be mistaken for another.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTWXYZ23456789"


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
    """Keeps an earlier holder's open drafts from a new account, under an author that no account can be."""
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
    """Replaces a forgotten password. That ends its sign-ins, and any wait for wrong guesses."""
    user.require("engineer")
    password_hash = hashed(checked_password(password, account(user, name).name))
    with knowledge() as store, store.writing():
        Accounts(store.db).set_password_hash(name, password_hash)
        Tokens(store.db, "sign-in").revoke_all(name)
        for who in (key_of(name), IN_KNOWN_BROWSER + key_of(name)):
            Guesses(store.db).forgive(who)


def _own(user: User, store: Store, name: str) -> Account:
    """Finds an account that the user may manage. Staff reach only their own account."""
    user.require("staff")
    if key_of(name) != key_of(user.name):
        user.require("engineer")
    return Accounts(store.db).get(name)


def tokens(user: User, name: str) -> list[Token]:
    with knowledge() as store:
        return Tokens(store.db, "api").of(_own(user, store, name).name)


def add_token(user: User, name: str, label: str, days: int = TOKEN_DAYS) -> str:
    """Makes a token for the API and gives its secret, which cannot be had again."""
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


class NotKnown(Refusal):
    """A wrong password, code or token."""


@dataclass(frozen=True)
class Caller:
    """The address and browser from which someone tries to sign in."""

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
    """Finds whose sign-in this is.

    It reads the store each time, so that a sign-out or a new role holds at once.
    """
    return (token and _user("sign-in", token)) or FARMER


def user_of_bearer(authorization: str | None) -> User:
    """Finds the user of a request's Authorization header. With none, it is a farmer."""
    if authorization is None:
        return FARMER
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer" or (user := _user("api", token.strip())) is None:
        raise NotKnown(say("token_wrong"))
    return user


def sign_in(name: str, password: str, caller: Caller, new_password: str | None = None) -> SignedIn:
    """Checks a password and starts a sign-in.

    With `new_password`, that takes the old one's place, and the account's other sign-ins end.
    """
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
    """Makes the one-time code for the first engineer, if there is none. It replaces any earlier code."""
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
    """Makes the first engineer's account with the one-time code, and signs it in."""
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


def inbox_messages(user: User) -> list[inbox.Message]:
    """What the user has been told of changes to their work, oldest first."""
    user.require("staff")
    with knowledge() as store:
        return inbox.messages_for(store, user.name)


def dismiss_message(user: User, id_: int) -> None:
    user.require("staff")
    with knowledge() as store:
        inbox.dismiss(store, user.name, id_)
