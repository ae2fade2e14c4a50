"""Accounts in the store: names, roles, password hashes, tokens, and the wait after wrong passwords.

Of a token, only its hash is stored.
"""

import hashlib
import math
import re
import secrets
import threading
import time
import unicodedata
from dataclasses import dataclass
from datetime import date
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlite_utils import Database

from ..errors import Refusal
from ..text.spelling import CHINESE
from ..wording import say
from . import AUTHOR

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
    """Makes full-width characters half-width, as few notice which their keyboard is set to."""
    return unicodedata.normalize("NFKC", typed).encode(errors="replace").decode()


def key_of(name: str) -> str:
    """The form in which account names are compared."""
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
    """Checks a password, and gives the hash to keep: a new one when argon2's parameters have changed."""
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
    """The table of accounts. Call whatever writes inside a transaction."""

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


#: A sign-in; a browser that has signed in before; a program's key; the code that makes the first engineer.
Kind = Literal["sign-in", "browser", "api", "setup"]

DAY = 24 * 3600
#: Of each kind, for one account.
MOST_TOKENS = 20


@dataclass(frozen=True)
class Token:
    #: The start of its hash, by which it is listed and revoked.
    id: str
    label: str
    created: float
    expires: float

    def spelt(self) -> dict[str, str]:
        created, expires = (str(date.fromtimestamp(at)) for at in (self.created, self.expires))
        return {"id": self.id, "label": self.label, "created": created, "expires": expires}


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Tokens:
    """The secrets of one kind that stand in for a password. Call whatever writes inside a transaction."""

    def __init__(self, db: Database, kind: Kind) -> None:
        self.db, self.kind = db, kind

    def issue(self, name: str, days: int, label: str = "", secret: str = "") -> str:
        """Makes a token, and gives its secret. Past MOST_TOKENS, the account's oldest gives way."""
        secret, now = secret or f"gs_{secrets.token_urlsafe(32)}", time.time()
        self.db.execute("DELETE FROM tokens WHERE expires <= ?", [now])
        for old in self.of(name)[MOST_TOKENS - 1 :]:
            self.revoke(name, old.id)
        row = [digest(secret), self.kind, key_of(name), label, now, now + days * DAY]
        self.db.execute("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)", row)
        return secret

    def holder(self, secret: str) -> str | None:
        """The key of the account, if the secret is good."""
        query = "SELECT account FROM tokens WHERE hash = ? AND kind = ? AND expires > ?"
        found = self.db.execute(query, [digest(secret), self.kind, time.time()]).fetchone()
        return found and found[0]

    def of(self, name: str) -> list[Token]:
        """An account's tokens, newest first."""
        query = (
            "SELECT substr(hash, 1, 8), label, created, expires FROM tokens "
            "WHERE account = ? AND kind = ? AND expires > ? ORDER BY created DESC"
        )
        return [Token(*row) for row in self.db.execute(query, [key_of(name), self.kind, time.time()])]

    def end(self, secret: str) -> None:
        self.db.execute("DELETE FROM tokens WHERE hash = ? AND kind = ?", [digest(secret), self.kind])

    def revoke(self, name: str, id_: str) -> None:
        query = "DELETE FROM tokens WHERE account = ? AND kind = ? AND substr(hash, 1, 8) = ?"
        self.db.execute(query, [key_of(name), self.kind, id_])

    def revoke_all(self, name: str) -> None:
        self.db.execute("DELETE FROM tokens WHERE account = ? AND kind = ?", [key_of(name), self.kind])


#: Which tries count together, how many of them are free, and the longest wait in seconds. One address
#: waits far longer for a name than the name does, so a stranger there cannot keep its owner out.
_LIMITS = (("who = :who AND place = :place", 5, 900), ("who = :who", 15, 60), ("place = :place", 30, 60))
_FIRST_WAIT = 5
MOST_KEPT = 50_000

#: What else is guessed at, besides names. No name's key starts with a space.
THE_CODE, IN_KNOWN_BROWSER = " code", " browser "


class TooSoon(Refusal):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        long = seconds > 90
        super().__init__(
            say(
                "wait_minutes" if long else "wait_seconds", count=math.ceil(seconds / 60) if long else seconds
            )
        )


class Guesses:
    """Slows the guessing of passwords.

    A try is recorded before it is checked and struck out if it was right, so parallel tries gain nothing.
    Whether a name has an account plays no part.
    """

    def __init__(self, db: Database) -> None:
        self.db = db

    def admit(self, who: str, place: str) -> None:
        """Records a try, or refuses it. One that is refused does not lengthen the wait."""
        this = {"who": digest(who), "place": digest(place), "now": time.time()}
        # What lies in the future was recorded before the clock was put back.
        self.db.execute(f"DELETE FROM guesses WHERE at < :now - {DAY} OR at > :now + {_FIRST_WAIT}", this)
        wait = 0.0
        for alike, free, longest in _LIMITS:
            count, last = self.db.execute(
                f"SELECT count(*), max(at) FROM guesses WHERE {alike}", this
            ).fetchone()
            if count >= free:
                wait = max(wait, last + min(longest, _FIRST_WAIT * 2 ** (count - free)) - this["now"])
        if wait > 0:
            raise TooSoon(math.ceil(wait))
        added = self.db.execute("INSERT INTO guesses (who, place, at) VALUES (:who, :place, :now)", this)
        self.db.execute("DELETE FROM guesses WHERE id <= ? - ?", [added.lastrowid, MOST_KEPT])

    def forgive(self, who: str, place: str | None = None) -> None:
        """Strikes out the wrong tries from one place, or from all."""
        query = "DELETE FROM guesses WHERE who = ? AND place = coalesce(?, place)"
        self.db.execute(query, [digest(who), None if place is None else digest(place)])
