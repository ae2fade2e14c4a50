"""Carries into a restored backup what must not go back, and tells the user what does.

Accounts, tokens, public projects, used numbers and withdrawals stay. Of two changes to one, the later stands.
"""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple, Self, TypeVar

from ...catalogue.withdrawals import REINSTATED, Withdrawals
from ...editing.diff import changes, summary
from ...errors import BrokenPack
from ...wording import Text, listed, say
from .. import AUTHOR
from ..database import UnusableStore
from ..drafts import Drafts
from ..versions import Store
from ..withdrawals import publish_standing_withdrawals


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
        """Whether a token still counts: not for an earlier account of its name, nor a changed password."""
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


T = TypeVar("T")

#: What reading a damaged store can raise.
UNREADABLE = (sqlite3.Error, UnusableStore, BrokenPack, ValueError, TypeError)
_UNDATED = "access_changes WHERE part = 'undated'"


@dataclass(frozen=True)
class Effects:
    goes_back: list[Text] = field(default_factory=list)
    stays: list[Text] = field(default_factory=list)
    #: What should have stayed, but could not be read from a damaged store.
    unread: list[Text] = field(default_factory=list)


def birth_of(connection: sqlite3.Connection) -> str:
    """When the store was made, which is the same for all its backups and replicas."""
    return connection.execute("SELECT min(applied_at) FROM _sqlite_migrations").fetchone()[0]


def carry_over(present: Store, backup: Store, *, backup_undated: bool) -> Effects:
    """Writes into `backup` what a restore must not undo: access, used numbers and withdrawals.

    Of a damaged store, each part that can still be read is carried. `backup_undated` says that the backup was
    made before schema 5.
    """
    effects = Effects()
    undated = _readable(lambda: _later_without_dates(present, backup, backup_undated=backup_undated))
    access = _readable(lambda: Access.read(present.connection))
    guesses = _readable(lambda: present.rows("SELECT * FROM guesses"))
    numbers = _readable(lambda: _used_numbers(present))
    withdrawals = _readable(lambda: present.rows("SELECT pack, variety, year, at FROM withdrawals"))
    with backup.writing():
        if access is None:
            backup.db.execute("DELETE FROM tokens WHERE kind = 'sign-in'")
            effects.unread.append(say("restore_unread_accounts"))
        else:
            if undated is present:
                backup.db.execute(f"DELETE FROM {_UNDATED}")
            backed_up = Access.read(backup.connection)
            merged = merged_access(
                access, backed_up, undated and (access if undated is present else backed_up)
            )
            merged.write(backup.connection)
            effects.stays.extend(merged.differences(backed_up))
        if guesses is not None:
            backup.db.execute("DELETE FROM guesses")
            backup.db.table("guesses").insert_all(guesses)
        if numbers is None:
            effects.unread.append(say("restore_unread_numbers"))
        else:
            _reserve(backup, numbers)
        if withdrawals is None:
            effects.unread.append(say("restore_unread_withdrawals"))
        else:
            effects.stays.extend(_carry_withdrawals(backup, withdrawals))
    effects.goes_back.extend(_readable(lambda: list(_losses(present, backup))) or [])
    return effects


def _readable(read: Callable[[], T]) -> T | None:
    try:
        return read()
    except UNREADABLE:
        return None


def date_undated(backup: sqlite3.Connection, made: float) -> None:
    """Notes when a backup from before schema 5 was made, which is all the date that its accounts have."""
    with backup:
        backup.execute("INSERT INTO access_changes VALUES ('undated', '', ?)", [made])


def _later_without_dates(present: Store, backup: Store, *, backup_undated: bool) -> Store | None:
    """Picks the store that decides what was done before schema 5, when changes had no dates.

    None if they are not copies of one store. An older release's backup is this store's past, unless it has a
    later version or, where this store's accounts came from such a backup too, is the later file.
    """
    if birth_of(present.connection) != birth_of(backup.connection):
        return None

    def age(store: Store) -> tuple[str, float]:
        made = next(iter(store.rows(f"SELECT at FROM {_UNDATED}")), {"at": inf})["at"]
        query = (
            "SELECT coalesce(max(created), '') FROM versions "
            "WHERE author != ? AND CAST(strftime('%s', created) AS REAL) <= ?"
        )
        return store.connection.execute(query, [AUTHOR, made]).fetchone()[0], made

    return present if backup_undated and age(backup) <= age(present) else backup


def _used_numbers(store: Store) -> list[dict[str, Any]]:
    return store.rows(
        "SELECT line, pack, max(number) AS number FROM (SELECT line, pack, number FROM used_numbers "
        "UNION ALL SELECT 'versions', pack, number FROM versions "
        "UNION ALL SELECT 'drafts', pack, number FROM drafts "
        "UNION ALL SELECT 'ids', name, seq FROM sqlite_sequence) GROUP BY line, pack"
    )


def _reserve(backup: Store, numbers: list[dict[str, Any]]) -> None:
    """Reserves the numbers that the present store has used.

    So a printed sheet or an open page never means another version, draft or saved consultation.
    """
    own = {(row["line"], row["pack"]): row["number"] for row in _used_numbers(backup)}
    for row in numbers:
        if row["number"] <= own.get((row["line"], row["pack"]), 0):
            continue
        if row["line"] == "ids":
            backup.db.execute("DELETE FROM sqlite_sequence WHERE name = :pack", row)
            backup.db.execute("INSERT INTO sqlite_sequence VALUES (:pack, :number)", row)
        else:
            backup.db.execute("REPLACE INTO used_numbers VALUES (:line, :pack, :number)", row)


def _carry_withdrawals(backup: Store, withdrawals: list[dict[str, Any]]) -> Iterator[Text]:
    before = {pack: Withdrawals(backup.connection, pack).years() for pack in backup.packs()}
    backup.connection.executemany(
        "INSERT INTO withdrawals VALUES (:pack, :variety, :year, :at) ON CONFLICT (pack, variety) "
        "DO UPDATE SET year = excluded.year, at = excluded.at WHERE excluded.at > at",
        withdrawals,
    )
    for pack, was in before.items():
        now = Withdrawals(backup.connection, pack).years()
        if changed := {name: year for name, year in now.items() if year != was.get(name, REINSTATED)}:
            publish_standing_withdrawals(backup, pack)
        for key, withdrawn in (("restore_stays_withdrawn", True), ("restore_stays_reinstated", False)):
            if names := [name for name, year in changed.items() if bool(year) == withdrawn]:
                yield say(key, names=listed(names))


def _losses(present: Store, backup: Store) -> Iterator[Text]:
    for pack in present.packs():
        yield from _losses_of_pack(present, backup, pack)
    for what, query in (
        ("projects", "SELECT name FROM projects"),
        ("tables", "SELECT name FROM registers"),
        ("saved", "SELECT name, created FROM saved_consultations"),
    ):
        ours, theirs = ({*side.connection.execute(query)} for side in (present, backup))
        if names := sorted(name for name, *_ in ours - theirs):
            # A saved consultation's name is often a farmer's, and this may be printed into a log.
            yield say(f"restore_back_{what}", names=listed(names), count=len(names))


def _losses_of_pack(present: Store, backup: Store, pack: str) -> Iterator[Text]:
    now, then = (side.latest(pack) for side in (present, backup))
    if not (now and then):
        yield say("restore_back_pack", pack=pack)
        return
    if now.hashes != then.hashes:
        yield say("restore_back_version", pack=pack, now=now.number, then=then.number)
        before, after = present.files(now), backup.files(then)
        # What the installed release changed is merged in again when the store is next opened.
        releases = [
            side.files(it) if (it := side.latest(pack, "releases")) else {} for side in (present, backup)
        ]
        shipped = {change.item for change in changes(*releases)}
        yield from summary((it for it in changes(before, after) if it.item not in shipped), before, after)
    kept = [draft.hashes for draft in Drafts(backup, pack).open()]
    if authors := {draft.author for draft in Drafts(present, pack).open() if draft.hashes not in kept}:
        yield say("restore_back_drafts", pack=pack, names=listed(sorted(authors)))
