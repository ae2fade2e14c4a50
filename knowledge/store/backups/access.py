"""Merges two stores' accounts, tokens and public projects: of two changes to one thing, the later stands."""

import sqlite3
from dataclasses import dataclass
from typing import NamedTuple, Self

from ...wording import Text, listed, say


class _Account(NamedTuple):
    key: str
    name: str
    role: str
    password: str
    created: float


class _Token(NamedTuple):
    hash: str
    kind: str
    account: str
    label: str
    created: float
    expires: float


@dataclass(frozen=True)
class Access:
    """Who may see and do what, in one store."""

    accounts: dict[str, _Account]
    tokens: dict[str, _Token]
    #: Whether each project is.
    public: dict[str, bool]
    #: By the part that changed and its key.
    dates: dict[tuple[str, str], float]

    @classmethod
    def read(cls, connection: sqlite3.Connection) -> Self:
        rows = connection.execute
        return cls(
            {row[0]: _Account(*row) for row in rows(f"SELECT {', '.join(_Account._fields)} FROM accounts")},
            {row[0]: _Token(*row) for row in rows(f"SELECT {', '.join(_Token._fields)} FROM tokens")},
            dict(rows("SELECT name, json_extract(settings, '$.public') FROM projects")),
            {(part, key): at for part, key, at in rows("SELECT part, key, at FROM access_changes")},
        )

    def write(self, connection: sqlite3.Connection) -> None:
        """Replaces a store's accounts, tokens and public projects with these.

        Call it inside a transaction. The dates go last, in place of those that the triggers wrote.
        """
        held = Access.read(connection)
        for table, key, was, now in (
            ("accounts", "key", held.accounts, self.accounts),
            ("tokens", "hash", held.tokens, self.tokens),
        ):
            connection.executemany(f"DELETE FROM {table} WHERE {key} = ?", zip(was.keys() - now.keys()))
            for row in {*now.values()} - {*was.values()}:
                connection.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        connection.executemany(
            "UPDATE projects SET settings = json_set(settings, '$.public', json('false')) WHERE name = ?",
            zip(self.made_private(held)),
        )
        connection.execute("DELETE FROM access_changes")
        dates = ((*subject, at) for subject, at in self.dates.items())
        connection.executemany("INSERT INTO access_changes VALUES (?, ?, ?)", dates)

    def made_private(self, earlier: "Access") -> list[str]:
        return [name for name, public in earlier.public.items() if public and not self.public[name]]

    def differences(self, earlier: "Access") -> list[Text]:
        """Says how this differs from a backup's, as in "Accounts that were removed: li"."""
        was, now = earlier.accounts, self.accounts
        both = [(was[key], now[key]) for key in now if key in was]
        names = {
            "removed": [was[key].name for key in was if key not in now],
            "added": [now[key].name for key in now if key not in was],
            "roles": [new.name for old, new in both if old.role != new.role],
            "passwords": [new.name for old, new in both if old.password != new.password],
            "private": self.made_private(earlier),
        }
        lines = [say(f"restore_stays_{what}", names=listed(sorted(it))) for what, it in names.items() if it]
        gone = (token for token in earlier.tokens.values() if token.hash not in self.tokens)
        ended = sum(token.kind in ("sign-in", "api") for token in gone)
        return lines + ([say("restore_stays_ended", count=ended)] if ended else [])


def merged_access(present: Access, backup: Access, undated: Access | None) -> Access:
    """Takes the later side of each account, token and public project.

    `undated` is the side that stands where neither has a date. With None, what either holds stays.
    """

    def later(part: str, key: str) -> Access:
        ours, theirs = (side.dates.get((part, key), 0) for side in (present, backup))
        if ours != theirs:
            return present if ours > theirs else backup
        return undated or (present if key in present.accounts or key in present.tokens else backup)

    accounts = {}
    for key in backup.accounts | present.accounts:
        if account := later("account", key).accounts.get(key):
            role, password = (later(part, key).accounts.get(key) for part in ("role", "password"))
            if role and password and role.created == password.created == account.created:
                account = account._replace(role=role.role, password=password.password)
            accounts[key] = account

    def still_good(token: _Token, side: Access) -> bool:
        """Not for an earlier account of its name, nor a sign-in with a password that has since changed."""
        then, now = side.accounts.get(token.account), accounts.get(token.account)
        if not (then and now):
            return token.kind == "setup"
        return then.created == now.created and (token.kind != "sign-in" or then.password == now.password)

    tokens = {
        hash_: token
        for hash_, token in (backup.tokens | present.tokens).items()
        if hash_ in later("token", hash_).tokens
        and any(hash_ in side.tokens and still_good(token, side) for side in (present, backup))
    }
    # A project that is private in the backup may hold other rows there, so a restore makes none public.
    public = {
        name: was and later("public", name).public.get(name, False) for name, was in backup.public.items()
    }
    dates = {
        subject: max(side.dates.get(subject, 0) for side in (present, backup))
        for subject in backup.dates | present.dates
    }
    return Access(accounts, tokens, public, dates)
