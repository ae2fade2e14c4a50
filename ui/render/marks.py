"""Each class's colour and shape, which are the same in every view."""

from dataclasses import dataclass

#: Okabe and Ito's colour-blind-safe set, without its yellow, which is lost on a pale map.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#333333")
#: SVG paths about the origin, of about the area of a unit circle. One more than the colours gives 56 pairs.
_SHAPES = (
    "M-.9-.9H.9V.9H-.9Z",
    "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0Z",
    "M0-1.25L1.2 .9H-1.2Z",
    "M0-1.25L1.25 0L0 1.25L-1.25 0Z",
    "M0 1.25L1.2-.9H-1.2Z",
    "M-.4-1.2H.4V-.4H1.2V.4H.4V1.2H-.4V.4H-1.2V-.4H-.4Z",
    "M-1.1-1H1.1L.3 0L1.1 1H-1.1L-.3 0Z",
    "M-1.25-.55H1.25V.55H-1.25Z",
)


@dataclass(frozen=True)
class Mark:
    colour: str
    shape: str


def mark_of(tier: int) -> Mark:
    return Mark(_COLOURS[(tier - 1) % len(_COLOURS)], _SHAPES[(tier - 1) % len(_SHAPES)])
