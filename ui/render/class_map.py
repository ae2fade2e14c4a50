"""The map of a project's members.

Folium draws the backdrop. The members go to the page as columns of JSON, which templates/project/map.js
paints on one canvas: that keeps their text away from folium's templates, and makes no object for each.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from ...inference.depots.describing import confidence_line
from ...knowledge.depots.project import CONFIDENCE, Project
from ...knowledge.depots.tables.columns import FIGURES
from ...knowledge.depots.tables.positions import APPROXIMATE, EXACT
from ...knowledge.wording import Language, Text, verbatim
from ..actions.store import depot_packs
from .backdrop import backdrop, borders_round, place_names
from .charts import profiled
from .marks import mark_of
from .templates import render

#: Beyond this the page is too heavy for a phone, and a sample is drawn.
MOST_DRAWN = 50_000
#: A sample keeps this many of each class, so that no small class is lost.
_KEPT_OF_A_CLASS = 100
_POPUP_COLUMNS = 12


def position_note(project: Project, position: str) -> Text:
    return verbatim("") if position == EXACT else project.say(f"view_position_{position}")


def class_map(
    project: Project, language: Language, chosen: str | None = None, region: str | None = None
) -> Markup:
    """Draws the map as HTML, with the member `chosen` ringed, and only those in `region`."""
    members = project.members if region is None else project.members_in(region)
    placed = members.loc[members["lat"].notna()]
    if placed.empty:
        return render("project/map.html", project, language, drawn=None)
    near = placed.loc[placed["position"] != "far"]
    framed = placed if near.empty else near
    bounds = framed[["lat", "lon"]].agg(["min", "max"]).to_numpy().tolist()
    shown, borders = _sample(placed, chosen), borders_round(framed, depot_packs())
    sizes = placed["tier"].value_counts().sort_index().to_dict()
    drawn = backdrop(placed, bounds, borders)
    figure: Any = drawn.get_root()
    figure.render()
    return render(
        "project/map.html",
        project,
        language,
        drawn=drawn.get_name(),
        script=Markup(figure.script.render()),
        sizes=sizes,
        unplaced=len(members) - len(placed),
        far=len(placed) - len(framed),
        approximate=placed["position"].isin(APPROXIMATE).sum(),
        stacked=shown[["lat", "lon"]].round(4).duplicated(keep=False).sum(),
        sampled=len(shown) < len(placed) and len(shown),
        data=_members(project, shown, language)
        | {
            "bounds": bounds,
            "chosen": chosen,
            "places": place_names(project, framed, language, borders),
        },
    )


def _sample(placed: pd.DataFrame, chosen: str | None) -> pd.DataFrame:
    if len(placed) <= MOST_DRAWN:
        return placed
    shuffled = placed.sample(frac=1, random_state=0)
    first = (shuffled.groupby("tier").cumcount() < _KEPT_OF_A_CLASS) | (shuffled["id"].isin([chosen]))
    return shuffled.iloc[np.argsort(~first.to_numpy(), kind="stable")[:MOST_DRAWN]]


def _members(project: Project, rows: pd.DataFrame, language: Language) -> dict[str, object]:
    def worded(column: str, text: Callable[[Any], Text]) -> dict[str, object]:
        """Encodes a column as codes and their texts, so that each text is sent once.

        A blank has the code -1.
        """
        codes, values = pd.factorize(rows[column])
        return {"codes": codes.tolist(), "texts": [text(value)[language] for value in values]}

    def fact(id_: str) -> dict[str, object]:
        column = project.result.columns[id_]
        if column.role not in FIGURES:
            return {"label": column.label[language], **worded(id_, column.option)}
        numbers = rows[id_].to_numpy(float).tolist()
        digits = 3 if id_ in project.result.ratios else 6
        return {"label": column.heading[language], "numbers": [_short(n, digits) for n in numbers]}

    def by_rule(tier: int) -> Text:
        return project.say("view_rule_differs", label=project.label_of(tier)) if tier else verbatim("")

    rows = rows.round({CONFIDENCE: 2}).assign(
        rule_tier=rows["rule_tier"].where(rows["rule_tier"] != rows["tier"], 0)
    )
    return {
        "tiers": {
            tier.number: {"label": project.label_of(tier.number)[language], **asdict(mark_of(tier.number))}
            for tier in project.result.tiers
        },
        "id": rows["id"].tolist(),
        "lat": rows["lat"].round(4).tolist(),
        "lon": rows["lon"].round(4).tolist(),
        "tier": rows["tier"].tolist(),
        "hollow": rows["position"].isin(APPROXIMATE).astype(int).tolist(),
        "name": worded("name", verbatim),
        "place": [worded("locality", project.place), worded("region", project.place)],
        "facts": [fact(column.id) for column in profiled(project)[:_POPUP_COLUMNS]],
        "notes": [
            worded("outlier", lambda flagged: project.say("view_outlier_note") if flagged else verbatim("")),
            worded("position", lambda position: position_note(project, position)),
            worded("rule_tier", by_rule),
            *([worded(CONFIDENCE, partial(confidence_line, project))] if CONFIDENCE in rows else []),
        ],
    }


def _short(number: float, digits: int) -> float | None:
    """Rounds to significant digits, but keeps all of the whole part."""
    if not np.isfinite(number):
        return None
    return (
        round(number) if number.is_integer() or abs(number) >= 10**digits else float(f"{number:.{digits}g}")
    )
