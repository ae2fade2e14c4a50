"""The note of a draft that an upgrade left: what waits in it, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..wording import Text, listed, paragraph, say, some_of, verbatim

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
            say(key, items=_grouped(names))
            for key, names in (("upgrade_held", self.held), ("upgrade_clashed", self.clashed))
            if names
        ]
        if self.fault:
            lines.append(say("upgrade_unloadable", problem=self.fault.removeprefix(UNLOADABLE)))
        return paragraph([say("upgrade_waits"), *lines])


def _grouped(names: Sequence[str]) -> Text:
    """Such as `varieties.csv: a, b (use); rules: c`."""
    groups: dict[tuple[str, str], list[Text]] = {}
    for name in names:
        part, _, rest = name.partition(": ")
        id_, bracket, within = rest.partition(" (")
        groups.setdefault((part, bracket + within), []).append(verbatim(id_))
    worded = (
        listed([f"{part}: ", some_of(ids[:_NAMED], len(ids)), within], en="", zh="")
        for (part, within), ids in groups.items()
    )
    return listed(worded, en="; ", zh="；")
