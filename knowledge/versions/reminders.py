"""The note of a draft that an upgrade left: what waits in it, and why."""

from dataclasses import dataclass

from ..wording import Text, paragraph, say, some_of, verbatim

_HELD = "held at the safer side: "
_CLASHED = "changed both here and in the release: "
UNLOADABLE = "the release's rules do not load with the local ones: "
_NAMED = 20


@dataclass(frozen=True)
class Reminder:
    #: Where the station's side waits, as it is the less safe; and where the release's does.
    held: tuple[str, ...] = ()
    clashed: tuple[str, ...] = ()
    #: Why else the release's side waits.
    fault: str = ""

    @classmethod
    def of(cls, note: str) -> "Reminder":
        lines = note.splitlines()
        held, clashed = (
            tuple(name for line in lines if line.startswith(start) for name in line[len(start) :].split("; "))
            for start in (_HELD, _CLASHED)
        )
        return cls(held, clashed, " ".join(line for line in lines if not line.startswith((_HELD, _CLASHED))))

    @property
    def note(self) -> str:
        """The store keeps it in English."""
        lists = ((_HELD, self.held), (_CLASHED, self.clashed))
        lines = [start + "; ".join(names) for start, names in lists if names]
        return "\n".join(filter(None, [*lines, self.fault]))

    @property
    def text(self) -> Text:
        lines = [
            say(key, items=some_of(map(verbatim, names[:_NAMED]), len(names), en="; ", zh="；"))
            for key, names in (("upgrade_held", self.held), ("upgrade_clashed", self.clashed))
            if names
        ]
        if self.fault:
            lines.append(say("upgrade_unloadable", problem=self.fault.removeprefix(UNLOADABLE)))
        return paragraph([say("upgrade_waits"), *lines])
