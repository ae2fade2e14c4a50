"""The controls of the advanced search."""

import streamlit as st

from ....inference.advice.links import FIELD, filters_query
from ....inference.advice.profile import shown_columns
from ....inference.advice.search import Filter
from ....knowledge.language.types import Type, spell
from ....knowledge.pack.answers import read_figure_of
from ....knowledge.wording import Text, say
from ..context import PageContext


def show_filters(page: PageContext, linked: dict[str, Filter]) -> list[Filter]:
    """The filter on the name, then one for each trait that the visitor added."""
    pack = page.pack
    name_column = f"variety.{pack.varieties.spec.key}"
    before = {column: wish for column, wish in linked.items() if column != name_column}
    name = st.text_input(
        page.label("name_contains"), linked.get(name_column, Filter("")).text, key="name"
    ).strip()
    filters = [Filter(name_column, text=name)] if name else []
    with st.expander(page.label("advanced_search"), expanded=bool(before)):
        chosen = st.container()
        traits = [column for _, columns in shown_columns(pack) for column in columns]
        added = st.selectbox(
            page.label("add_trait"),
            [column for column in dict.fromkeys(traits) if column not in before],
            index=None,
            format_func=lambda column: page.words(pack.label(column)),
            placeholder=page.words("add_trait"),
            label_visibility="collapsed",
            key=f"add-{'-'.join(before)}",
        )
        changed = added is not None
        for wish in [*before.values(), *([Filter(added)] if added else [])]:
            with chosen.container(border=True):
                wish = _show_filter(page, wish)
                if st.button(page.label("remove_trait"), key=f"remove-{wish.column}", type="tertiary"):
                    changed = True
                else:
                    filters.append(wish)
    if changed:
        page.go(
            **{key: text for key, text in st.query_params.items() if key.startswith(FIELD)},
            **filters_query(filters),
        )
    return filters


def _show_filter(page: PageContext, wish: Filter) -> Filter:
    column, type_, label = wish.column, page.pack.scope.types[wish.column], page.pack.label(wish.column)
    if type_.scale:
        options = type_.scale.options
        ticked = st.pills(
            page.label("pick_any", label=label),
            list(options),
            selection_mode="multi",
            default=list(wish.options),
            format_func=lambda option: page.label(options[option]),
            key=f"options_of-{column}-{page.language}",
        )
        return Filter(column, options=tuple(ticked))
    if type_.kind == "yes_no":
        picked = st.pills(
            page.label(label),
            ["yes", "no"],
            default=wish.text if wish.text in ("yes", "no") else None,
            format_func=page.label,
            key=f"truth-{column}-{page.language}",
        )
        return Filter(column, text=picked or "")
    if type_.kind != "number":
        hint = say("labelled", label=label, value=say("contains"))
        return Filter(column, text=st.text_input(page.label(hint), wish.text, key=f"text-{column}").strip())
    page.show(
        "subheading", say("aside", main=label, aside=type_.measures[0].name) if type_.measures else label
    )
    with st.container(horizontal=True, wrap=False):
        typed = [
            st.text_input(page.label(end), "" if limit is None else spell(limit), key=f"{end}-{column}")
            for end, limit in (("at_least", wish.lowest), ("at_most", wish.highest))
        ]
    low, high = (_limit(page, label, type_, text) for text in typed)
    if low is not None and high is not None and low > high:
        page.show("warnings", [say("range_upside_down", label=label)])
    return Filter(column, low, high)


def _limit(page: PageContext, label: Text, type_: Type, typed: str) -> float | None:
    if (limit := read_figure_of(type_, typed)) is None and typed.strip():
        page.show("warnings", [say("expected_number", label=label, typed=typed, span="")])
    return limit
