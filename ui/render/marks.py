"""Each class's colour and shape, which are the same in every view, and a scatter plot drawn with them."""

from base64 import b64encode
from dataclasses import dataclass

import numpy as np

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


_WIDTH, _HEIGHT, _MARGIN = 160, 110, 4


def scatter_image(places: np.ndarray, tiers: np.ndarray) -> str:
    """Draws rows as marks on a plane, as a data address: Streamlit takes SVG out of a page's own markup."""
    frame, middle = np.array([_WIDTH, _HEIGHT]), (places.min(axis=0) + places.max(axis=0)) / 2
    scale = (np.ptp(places, axis=0) / (frame - 2 * _MARGIN)).max() or 1
    size = 1.3 if len(places) > 300 else 2
    spots = (frame / 2 + (places - middle) / scale) / size
    parts = []
    for tier in np.unique(tiers).tolist():
        mark = mark_of(tier)
        line = " ".join(f"{x:.1f},{_HEIGHT / size - y:.1f}" for x, y in spots[tiers == tier])
        parts.append(
            f'<marker id="m{tier}" overflow="visible"><path d="{mark.shape}" fill="{mark.colour}"/></marker>'
            f'<polyline points="{line}" style="fill: none; marker: url(#m{tier})"/>'
        )
    view = f"0 0 {_WIDTH / size:.1f} {_HEIGHT / size:.1f}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{"".join(parts)}</svg>'
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
