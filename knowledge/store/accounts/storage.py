"""Accounts in the store: their names, roles and password hashes."""

import re
import threading
import time
import unicodedata
from dataclasses import dataclass
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlite_utils import Database

from ...errors import Refusal
from ...text.spelling import CHINESE
from ...wording import say
from .. import AUTHOR

AccountRole = Literal["staff", "engineer"]

LONGEST_NAME = 32
SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 128

_HASHER = PasswordHasher()
#: Each hash takes 64 MB, so only this many are worked out at once.
_hashing = threading.BoundedSemaphore(2)
#: Latin letters, digits and Chinese characters only: other scripts have letters that look like Latin ones.
_LETTER = f"a-z0-9{CHINESE}"


@dataclass(frozen=True)
class Account:
    name: str
    role: AccountRole
    created: float


def _plain(typed: str) -> str:
    """Full-width and half-width characters are the same: few notice which their keyboard is set to."""
    return unicodedata.normalize("NFKC", typed).encode(errors="replace").decode()


def key_of(name: str) -> str:
    """What names are compared by."""
    return _plain(name).strip().casefold()


def checked_name(typed: str) -> str:
    name = _plain(typed).strip()
    if len(name) > LONGEST_NAME or not re.fullmatch(f"[{_LETTER}][{_LETTER}._·-]*", name.lower()):
        raise Refusal(say("account_name_unusable", limit=LONGEST_NAME))
    if AUTHOR in re.sub("[._·-]", "", name.lower()).translate(str.maketrans("l1", "ii")):
        raise Refusal(say("account_name_reserved", name=AUTHOR))
    return name


def checked_password(typed: str, name: str) -> str:
    password = _plain(typed)
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal(say("password_length", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD))
    folded = password.casefold()
    in_order = any(folded in run for run in ("01234567890123456789", "09876543210", "qwertyuiop"))
    if in_order or len(set(folded.replace(key_of(name), ""))) < 4:
        raise Refusal(say("password_obvious"))
    return password


def typed_twice(password: str, again: str) -> str:
    if password != again:
        raise Refusal(say("passwords_differ"))
    return password


def hashed(password: str) -> str:
    with _hashing:
        return _HASHER.hash(_plain(password))


def verified(stored: str | None, password: str) -> str | None:
    """If the password is right, the hash to keep: a new one when argon2's parameters have changed."""
    if stored is None:
        hashed(password)  # a name that nobody has takes as long
        return None
    try:
        with _hashing:
            _HASHER.verify(stored, _plain(password))
    except (VerificationError, InvalidHashError):
        return None
    return hashed(password) if _HASHER.check_needs_rehash(stored) else stored


class Accounts:
    """Call whatever writes inside a transaction."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def all(self) -> list[Account]:
        return [
            Account(*row) for row in self.db.execute("SELECT name, role, created FROM accounts ORDER BY key")
        ]

    def engineers(self) -> list[Account]:
        return [account for account in self.all() if account.role == "engineer"]

    def find(self, name: str) -> Account | None:
        query = "SELECT name, role, created FROM accounts WHERE key = ?"
        return next((Account(*row) for row in self.db.execute(query, [key_of(name)])), None)

    def get(self, name: str) -> Account:
        if (account := self.find(name)) is None:
            raise Refusal(say("account_unknown", name=_plain(name)))
        return account

    def free_name(self, typed: str) -> str:
        if taken := self.find(name := checked_name(typed)):
            raise Refusal(say("name_taken", name=taken.name))
        return name

    def add(self, name: str, role: AccountRole, password_hash: str) -> Account:
        account = Account(self.free_name(name), role, time.time())
        self.db.table("accounts").insert({"key": key_of(name), "password": password_hash, **vars(account)})
        return account

    def password_hash(self, name: str) -> str | None:
        found = self.db.execute("SELECT password FROM accounts WHERE key = ?", [key_of(name)]).fetchone()
        return found and found[0]

    def set_password_hash(self, name: str, password_hash: str) -> None:
        self.db.execute("UPDATE accounts SET password = ? WHERE key = ?", [password_hash, key_of(name)])

    def set_role(self, name: str, role: AccountRole) -> None:
        self.db.execute("UPDATE accounts SET role = ? WHERE key = ?", [role, key_of(name)])

    def remove(self, name: str) -> None:
        self.db.execute("DELETE FROM accounts WHERE key = ?", [key_of(name)])
        self.db.execute("DELETE FROM tokens WHERE account = ?", [key_of(name)])
