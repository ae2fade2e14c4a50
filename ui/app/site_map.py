"""A pack's maps on a page, with their legends."""

from urllib.parse import urlencode

import streamlit as st

from ...inference.advice.adviser import Adviser
from ...inference.advice.links import after_tap
from ...inference.advice.profile import site_shades
from ...knowledge.pack.answers import show_option
from ...knowledge.pack.model import Map, Pack
from ...knowledge.pack.schema import ShadeSpec
from ...knowledge.wording import Language, Text, listed, say
from ..render.maps import marked_for, site_map
from ..render.outlines import outlines
from .cache import kept_on_first
from .context import Visit, markup

_HEIGHT = 330


def _legend(pack: Pack, map_: Map, shades: dict[str, ShadeSpec | None]) -> list[tuple[ShadeSpec, Text]]:
    """Each shade that is in use, with its sites."""
    place = pack.questions[pack.place_question or ""]
    return [
        (shade, listed(show_option(place, site) for site in shades if shades[site] is shade))
        for shade in map_.spec.shades
        if shade in shades.values()
    ]


@kept_on_first(128)  # the sites' map and many varieties', in both languages
def _drawn(
    adviser: Adviser, map_: Map, language: Language, variety: str | None
) -> tuple[str, list[tuple[ShadeSpec, Text]]] | None:
    shades = site_shades(adviser, map_, variety)
    drawn = site_map(adviser.pack, map_, shades, language)
    return drawn and (drawn.get_root().render(), _legend(adviser.pack, map_, shades))


def _show_frame(visit: Visit, map_: Map, page: str, chosen: str | None) -> None:
    if chosen:
        page = (
            markup("site_map.mark", visit.language, None, *marked_for(visit.pack, chosen, visit.language))
            + page
        )
    st.iframe(page, height=_HEIGHT, alt=visit.words(map_.spec.title))


def show_map(visit: Visit, chosen: str | None, variety: str | None = None) -> None:
    """It stands screens down the page, so the browser leaves it undrawn until the reader comes near."""
    map_ = visit.pack.maps.get("variety" if variety else "sites")
    if map_ and (drawn := _drawn(visit.adviser, map_, visit.language, variety)):
        visit.show("heading", map_.spec.title, None)
        _show_frame(visit, map_, markup("site_map.when_near", visit.language, None, drawn[0]), chosen)
        visit.show("map_legend", None, drawn[1])


def offer_sites(visit: Visit, question: str) -> None:
    """A map on which a tap answers the question."""
    map_ = visit.pack.maps.get("sites")
    if map_ and (drawn := _drawn(visit.adviser, map_, visit.language, None)):
        codes = (str(feature["properties"]["code"]) for feature in outlines(map_.spec.outlines))
        taps = {code: after_tap(visit.pack, visit.answers, question, code) for code in codes}
        with visit.together():
            visit.show("line", say("tap_map"))
            visit.show(
                "together.site_links",
                {code: f"?{urlencode(visit.query(it, **extra))}" for code, (it, extra) in taps.items()},
            )
        _show_frame(visit, map_, drawn[0], visit.answers.get(question))
        visit.show("map_legend", map_.spec.title, drawn[1])
