"""The random secrets that stand in for a password. Only their hashes are stored."""

import hashlib
import secrets
import time
from dataclasses import dataclass
from datetime import date
from typing import Literal

from sqlite_utils import Database

from .storage import key_of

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
    """Call whatever writes inside a transaction."""

    def __init__(self, db: Database, kind: Kind) -> None:
        self.db, self.kind = db, kind

    def issue(self, name: str, days: int, label: str = "", secret: str = "") -> str:
        """Past MOST_TOKENS, the account's oldest gives way."""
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
        """Newest first."""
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
