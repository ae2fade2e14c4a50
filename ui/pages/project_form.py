"""The form that sets up a project."""

from collections.abc import Sequence
from typing import Any, get_args
from unicodedata import normalize

import streamlit as st

from ...knowledge.errors import Refusal
from ...knowledge.projects.methods import TUNABLE, Consensus, Members, MethodName, Similarity, Tuning
from ...knowledge.projects.project import Project
from ...knowledge.projects.settings import Distance, Outliers, Scaler, Settings
from ...knowledge.registers.columns import FIGURES, Column, Register
from ...knowledge.values import spell
from ...knowledge.wording import Text, listed, say, verbatim
from ...miner.projects.choices import Choices, groups_from, settings_for
from .visit import Visit


def project_form(visit: Visit, register: Register, table: str, project: Project | None) -> Choices | None:
    """The choices, once the form is sent."""
    if register.rows.empty:
        raise Refusal(say("table_empty"))
    settings = project.settings if project else settings_for(register, "", table, Choices())
    used = {id_ for each in settings.indicators for id_ in (each.column, each.per)}
    columns = [c for c in register.layout.columns if c.role in (*FIGURES, "category") or c.id in used]
    with st.form(f"project-{table}-{settings.name}", border=False):
        title = visit.words(project.title) if project else ""
        title = st.text_input(
            visit.label("project_name"), title, max(60, len(title)), autocomplete="off"
        ).strip()
        indicators = _indicators(visit, columns, settings)
        plain: dict[str, Any] = {
            "k": st.text_input(visit.label("form_k"), str(settings.k or ""), autocomplete="off")
        }
        with st.expander(visit.label("form_method")):
            kinds = {"method": MethodName, "distance": Distance, "scaling": Scaler, "outliers": Outliers}
            plain |= {key: _choice(visit, key, kind, getattr(settings, key)) for key, kind in kinds.items()}
        tuning = _tuning(visit, settings.tuning)
        with st.expander(visit.label("form_rows")):
            first = min(columns, key=lambda c: (c.role not in FIGURES, c.id not in used))
            cells = register.rows[first.header]
            example = (
                f"{first.id} > {cells.median():g}"
                if first.role in FIGURES
                else f'{first.id} == "{cells.iloc[0]}"'
            )
            plain["filter"] = st.text_input(
                visit.label("form_filter", example=example), settings.filter, 1000
            )
            together, apart = (
                st.text_area(
                    visit.label(f"form_{key}"),
                    "\n".join(map(", ".join, getattr(settings, key))),
                    max_chars=2000,
                )
                for key in ("together", "apart")
            )
            plain["least_size"] = st.text_input(visit.label("setting_least_size"), str(settings.least_size))
        names = _class_names(visit, project) if project else {}
        if not st.form_submit_button(
            visit.label("form_save" if project else "form_run"), type="primary", width="stretch"
        ):
            return None
    if not (title and indicators):
        raise Refusal(say("no_indicators" if title else "project_needs_name"))
    if not project or title != visit.words(project.title):  # a sample's is in two languages
        plain["title"] = verbatim(title)
    plain |= {"k": _whole("k", plain["k"]), "least_size": _whole("least_size", plain["least_size"]) or 1}
    groups = groups_from(together.splitlines()), groups_from(apart.splitlines())
    tuning = {key: tuning[key] for key in TUNABLE.get(plain["method"], ())}
    return Choices(
        indicators, together=groups[0], apart=groups[1], class_names=names, tuning=tuning, plain=plain
    )


def _choice(visit: Visit, key: str, kind: Any, now: str | None) -> str:
    labels = {value: visit.label(f"{key}_{value}") for value in get_args(kind)}
    return st.radio(
        visit.label(f"setting_{key}"), labels, list(labels).index(now) if now else 0, labels.__getitem__
    )


def _tuning(visit: Visit, tuning: Tuning) -> dict[str, str | None]:
    """A form cannot follow the method that is ticked in it, so it has the settings of all."""
    kinds, typed = {"similarity": Similarity, "consensus": Consensus, "members": Members}, {}
    with st.expander(visit.label("form_tuning")):
        visit.show("line", say("form_tuning_hint"))
        for key, now in tuning:
            if key in kinds:
                typed[key] = _choice(visit, key, kinds[key], now)
                continue
            label = visit.label("aside", main=say(f"setting_{key}"), aside=say(f"hint_{key}"))
            text = st.text_input(label, "" if now is None else spell(now), 12, autocomplete="off")
            typed[key] = normalize("NFKC", text).strip() or None
    return typed


def _whole(key: str, typed: str) -> int | None:
    if typed.strip() and not (typed.strip().isdecimal() and len(typed) < 12):
        raise Refusal(say("form_not_whole", label=say(f"setting_{key}"), typed=typed))
    return int(typed) if typed.strip() else None


def _indicators(visit: Visit, columns: Sequence[Column], settings: Settings) -> list[str]:
    labels: dict[str, Text] = {column.id: column.label for column in columns}
    weights = {"/".join(filter(None, (each.column, each.per))): each.weight for each in settings.indicators}
    labels |= {key: listed(map(labels.__getitem__, key.split("/")), en=" ÷ ", zh="÷") for key in weights}
    visit.show("subheading", say("form_indicators"))
    with st.container(horizontal=True, key="indicators"):
        ticked = [key for key, label in labels.items() if st.checkbox(visit.label(label), key in weights)]
    with st.expander(visit.label("form_weights")):
        figures = {"": visit.words("none")} | {
            c.id: visit.words(c.label) for c in columns if c.role in FIGURES
        }
        ratio = [
            st.selectbox(visit.label(f"form_ratio_{part}"), figures, 0, figures.__getitem__)
            for part in ("top", "bottom")
        ]
        typed = {
            key: st.text_input(
                visit.label("form_weight", label=label), spell(weights.get(key) or ""), autocomplete="off"
            )
            for key, label in labels.items()
        }
    chosen = [f"{key}={typed[key]}" if typed[key].strip() else key for key in ticked]
    return chosen + ["/".join(ratio)] * all(ratio)


def _class_names(visit: Visit, project: Project) -> dict[int, str]:
    with st.expander(visit.label("form_class_names")):
        return {
            number: st.text_input(
                visit.label("form_class_name", tier=project.label_of(number)),
                project.settings.class_names.get(number, ""),
                60,
            )
            for number in (tier.number for tier in project.result.tiers)
        }
