"""Rows as marks on a plane, in the colours and shapes of their classes."""

from base64 import b64encode

import numpy as np

from .marks import mark_of

_WIDTH, _HEIGHT, _MARGIN = 160, 110, 4


def scatter_image(places: np.ndarray, tiers: np.ndarray) -> str:
    """An SVG picture as an address, since Streamlit takes SVG out of a page's own markup."""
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
