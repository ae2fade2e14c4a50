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
from ..cache import cache_on_owner
from ..render.maps import marked_for, site_map
from ..render.outlines import outlines_of
from .context import PageContext

_HEIGHT = 330


def _legend(pack: Pack, map_: Map, shades: dict[str, ShadeSpec | None]) -> list[tuple[ShadeSpec, Text]]:
    """Each shade that is in use, with its sites."""
    place = pack.questions[pack.place_question or ""]
    return [
        (shade, listed(show_option(place, site) for site in shades if shades[site] is shade))
        for shade in map_.spec.shades
        if shade in shades.values()
    ]


@cache_on_owner(128)  # the sites' map and many varieties', in both languages
def _drawn(
    adviser: Adviser, map_: Map, language: Language, variety: str | None
) -> tuple[str, list[tuple[ShadeSpec, Text]]] | None:
    shades = site_shades(adviser, map_, variety)
    drawn = site_map(adviser.pack, map_, shades, language)
    return drawn and (drawn.get_root().render(), _legend(adviser.pack, map_, shades))


def _show_frame(page: PageContext, map_: Map, html: str, chosen: str | None) -> None:
    if chosen:
        html = page.macros.draw("site_map.mark", *marked_for(page.pack, chosen, page.language)) + html
    st.iframe(html, height=_HEIGHT, alt=page.words(map_.spec.title))


def show_map(page: PageContext, chosen: str | None, variety: str | None = None) -> None:
    """Draws the map of the sites or of a variety. The browser waits until the reader comes near it."""
    map_ = page.pack.maps.get("variety" if variety else "sites")
    if map_ and (drawn := _drawn(page.adviser, map_, page.language, variety)):
        page.show("heading", map_.spec.title, None)
        _show_frame(page, map_, page.macros.draw("site_map.when_near", drawn[0]), chosen)
        page.show("map_legend", None, drawn[1])


def offer_sites(page: PageContext, question: str) -> None:
    """Draws a map on which a tap answers the question."""
    map_ = page.pack.maps.get("sites")
    if map_ and (drawn := _drawn(page.adviser, map_, page.language, None)):
        outlines, sites = outlines_of(page.pack, map_.spec.outlines), page.pack.table_of("site").positions
        codes = [place.code for place in outlines.places if place.code in sites] if outlines else []
        taps = {code: after_tap(page.pack, page.answers, question, code) for code in codes}
        with page.together():
            page.show("line", say("tap_map"))
            page.show(
                "site_map.site_links",
                {code: f"?{urlencode(page.query(it, **extra))}" for code, (it, extra) in taps.items()},
            )
        _show_frame(page, map_, drawn[0], page.answers.get(question))
        page.show("map_legend", map_.spec.title, drawn[1])
