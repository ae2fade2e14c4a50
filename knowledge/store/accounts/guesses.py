"""Slows the guessing of passwords.

A try is recorded before it is checked and struck out if it was right, so parallel tries gain nothing.
Whether a name has an account plays no part.
"""

import math
import time

from sqlite_utils import Database

from ...errors import Refusal
from ...wording import say
from .tokens import DAY, digest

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
    """Call it inside a transaction. `who` is what is guessed at, and `place` where the guess comes from."""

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
        """The tries from one place, or from all."""
        query = "DELETE FROM guesses WHERE who = ? AND place = coalesce(?, place)"
        self.db.execute(query, [digest(who), None if place is None else digest(place)])
