"""What someone is told on their next page, such as that their draft was discarded."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..wording import Text, listed
from .versions import Store


@dataclass(frozen=True)
class Message:
    id: int
    lines: list[Text]


def holders(store: Store) -> set[str]:
    """The names that have an inbox. An author at the shell has no account, and so none."""
    return {name for (name,) in store.connection.execute("SELECT name FROM accounts")}


def tell(store: Store, name: str, lines: Sequence[Text]) -> None:
    """Leaves a message for an account. Call it inside a transaction."""
    text = listed(lines, en="\n", zh="\n")
    query = "INSERT INTO inbox (account, en, zh) SELECT name, ?, ? FROM accounts WHERE name = ?"
    store.connection.execute(query, [text.en, text.zh, name])


def messages_for(store: Store, name: str) -> list[Message]:
    """An account's messages, oldest first."""
    rows = store.connection.execute("SELECT id, en, zh FROM inbox WHERE account = ? ORDER BY id", [name])
    return [Message(id_, list(map(Text, en.split("\n"), zh.split("\n")))) for id_, en, zh in rows]


def dismiss(store: Store, name: str, id_: int) -> None:
    with store.writing():
        store.connection.execute("DELETE FROM inbox WHERE account = ? AND id = ?", [name, id_])
