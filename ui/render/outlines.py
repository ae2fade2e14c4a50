"""Gives a pack's outlines to a browser, as scripts that are named by their content.

They are most of a map's weight. As scripts they are fetched once; inside a frame they would be sent with each
new map, and read again at every tap.
"""

import json
import re
from contextlib import suppress
from functools import lru_cache

from ...knowledge.errors import Mistake
from ...knowledge.pack.documents import OUTLINES_SUFFIX
from ...knowledge.pack.model import Pack
from ...knowledge.pack.outlines import Outline, Outlines, read_outlines
from ...knowledge.wording import Language

SCRIPT_PATH = "/assets/outlines/{digest}.js"


def outlines_of(pack: Pack, name: str | None) -> Outlines | None:
    """Reads the pack's file of this name. A draft's may be missing or faulty, which the checker reports."""
    with suppress(Mistake):
        if text := pack.attachments.get(f"{name}{OUTLINES_SUFFIX}"):
            return read_outlines(text)
    return None


def variable_of(digest: str) -> str:
    """Names the JavaScript variable in which the script leaves the features."""
    return f'outlines["{digest}"]'


@lru_cache(maxsize=16)
def script_of(outlines: Outlines) -> str:
    """Writes the shapes and their codes. No code can end the script, which a report holds inline."""
    features = [
        {"type": "Feature", "properties": {"code": place.code}, "geometry": place.geometry.model_dump()}
        for place in outlines.places
    ]
    data = json.dumps(features, separators=(",", ":")).replace("<", "\\u003c")
    return f"window.outlines ??= {{}}; {variable_of(outlines.digest)} = {data};"


def address_of(digest: str) -> str:
    return SCRIPT_PATH.format(digest=digest)


def used_in(page: str) -> list[str]:
    """Lists the digests of the outlines that the page draws."""
    return sorted(set(re.findall(r'L\.geoJson\(outlines\["([0-9a-f]{64})"\]', page)))


def name_of(place: Outline, language: Language) -> str:
    return (language == "en" and place.properties.pinyin) or place.properties.name


def region_name(pack: Pack, region: Outline, language: Language) -> str:
    """Gives a region's name without its suffix: 延边 (Yanbian) for 延边朝鲜族自治州."""
    name, suffixes = name_of(region, language), pack.sites.spec.suffixes if pack.sites else []
    stems = (name.removesuffix(suffix) for suffix in suffixes if not suffix.isascii())
    return min((stem for stem in stems if len(stem) > 1), key=len, default=name)
