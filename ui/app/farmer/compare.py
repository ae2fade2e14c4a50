"""Varieties side by side. Their names are in the address, like the answers."""

from collections.abc import Sequence
from typing import NoReturn

import streamlit as st

from ....inference.advice.comparison import MOST_COMPARED, compare, leaders
from ....inference.advice.links import compared_query, replay_compared
from ....knowledge.errors import Refusal
from ....knowledge.pack.answers import MAX_LENGTH, show_answers
from ....knowledge.pack.names import find_variety
from ....knowledge.wording import Text, say
from ..context import Visit
from ..controls import typed_box


def show_comparison(visit: Visit, names: Sequence[str]) -> None:
    comparison = compare(visit.consultation, names)
    visit.show("comparison.style")
    visit.show("comparison.findings", comparison)
    visit.show("comparison.table", comparison)


def compare_link(visit: Visit, label: Text, names: Sequence[str] | None = None) -> None:
    """Without names, to the leaders of the shortlist."""
    query = visit.query(**({} if names is None else compared_query(names)))
    visit.page_link("compare", f"{visit.words(label)} ›", query)


def show_compare(visit: Visit) -> None:
    consultation = visit.consultation
    placed = consultation.has_field
    back = visit.label("versus_back") if placed else f"{visit.label('versus_tell_field')} ›"
    st.page_link(visit.pages["chat"], label=back, query_params=visit.query())
    visit.show("title", say("versus_title"), show_answers(visit.pack, visit.answers) if placed else None)
    with st.container():
        names = _names(visit)
    _show_choice(visit, names)
    with st.container(key="comparison"):
        if names:
            show_comparison(visit, names)
            if placed and consultation.assumptions:
                visit.show("points", say("assumed"), [each.text for each in consultation.assumptions])
        else:
            visit.show("line", say("versus_empty"))
    visit.bring_into_view("top", "compare")


def _names(visit: Visit) -> list[str]:
    """Those in the address. One that the catalogue lacks is said so, and the rest are compared."""
    if (typed := replay_compared(st.query_params.to_dict())) is None:
        return leaders(visit.consultation)
    if len(typed) > MOST_COMPARED:
        visit.show("warnings", [say("versus_how_many", limit=MOST_COMPARED)])
    names = []
    for name in typed[:MOST_COMPARED]:
        try:
            names.append(_variety(visit, name))
        except Refusal as refusal:
            visit.show("warnings", [refusal.text])
    return list(dict.fromkeys(names))


def _variety(visit: Visit, typed: str) -> str:
    if len(typed) > MAX_LENGTH:
        raise Refusal(say("answer_too_long", label=say("versus_title"), limit=MAX_LENGTH))
    return find_variety(visit.pack, typed)


def _show_choice(visit: Visit, names: list[str]) -> None:
    def add(name: str) -> NoReturn:
        if name in names:
            raise Refusal(say("versus_already", name=name))
        visit.go(**compared_query([*names, name]))

    with st.container(horizontal=True, key="versus-names"):
        for name in names:
            if st.button(visit.label("versus_remove", name=name), key=f"versus-remove-{name}"):
                visit.go(**compared_query(other for other in names if other != name))
    with st.container(key="versus-add"), visit.refusals_shown():
        if len(names) >= MOST_COMPARED:
            visit.show("line", say("versus_full"))
            return
        with st.container(horizontal=True, key="versus-offered"):
            for offer in visit.consultation.shortlist if visit.consultation.has_field else ():
                label = visit.label("versus_offered", name=offer.name)
                if offer.name not in names and st.button(label, key=f"versus-offer-{offer.name}"):
                    add(offer.name)
        # A new key empties the box once its variety is added.
        key, hint = f"versus-{len(names)}", say("type_variety")
        typed_box(visit, key, hint, say("versus_add"), add, lambda typed: _variety(visit, typed))
