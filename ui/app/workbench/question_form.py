"""The forms for a question, for the scales and lookups that it uses, and for the words that answer it."""

from typing import get_args

import streamlit as st

from ....knowledge.pack.answers import show_option, spell_answer
from ....knowledge.pack.documents import read_entries
from ....knowledge.pack.schema import QuestionSpec
from ....knowledge.wording import Text, say, verbatim
from .condition_form import condition_field
from .fields import Form, as_yaml, both_languages


def _choices(key: str) -> dict[str, Text]:
    return {word: say(f"bench_{key}_{word}") for word in get_args(QuestionSpec.model_fields[key].annotation)}


def _named(form: Form, section: str) -> dict[str, Text]:
    return {"": say("bench_none")} | {
        id_: verbatim(id_) for id_ in read_entries(form.workbench.work.files)[section]
    }


def show_question_form(form: Form) -> None:
    form.words("ask", needed=True)
    form.words("why")
    form.words("label")
    type_ = form.choice("type", _choices("type"))
    shown = set[str]()
    if type_ in ("choice", "choices"):
        if scale := form.choice("scale", _named(form, "scales")):
            form.workbench.link(say("bench_edit_scale"), "entry", section="scales", id=scale)
        else:
            _show_options(form)
        shown |= {"scale", *([] if scale else ["options", "ordered"])}
    if type_ == "number":
        form.choice("unit", _named(form, "units"))
        shown.add("unit")
    if type_ in ("number", "date"):
        for key in ("min", "max", "offer", "try"):
            form.line(key)
            shown.add(key)
    if form.changed.keys() & {"type", "scale"}:
        of_a_type = ("scale", "options", "ordered", "unit", "min", "max", "offer", "try")
        form.changed |= {key: None for key in of_a_type if key not in shown}
    with st.expander(form.workbench.page.label("bench_more"), key="question-more"):
        form.choice("asked", _choices("asked"))
        condition_field(form, "when")
        condition_field(form, "prompt")
        form.line("assume")
        form.words("assumed")
        form.words("relax")


def show_scale_form(form: Form) -> None:
    _show_options(form)
    form.flag("ordered")


def _show_options(form: Form) -> None:
    form.heading("options")
    before = {option: both_languages(text) for option, text in (form.written("options") or {}).items()}
    options = {}
    for row, pair in form.rows("options", list(before.items()), say("bench_add_option"), least=1):
        option, words = pair or ("", {})
        option = form.type_in(f"{row}-id", say("field_id"), option)
        typed = {
            language: form.type_in(f"{row}-{language}", say(f"bench_in_{language}"), words.get(language, ""))
            for language in ("zh", "en")
        }
        form.unfinished |= not option or option in options
        options[option] = {
            language: typed[language] for language in ("en", "zh") if typed[language]
        } or option
    form.put("options", before, options)


def show_lookup_form(form: Form) -> None:
    pack, before = form.workbench.pack, form.written("values")
    keys, gives = pack.scale(form.written("keys")), pack.scale(form.written("gives") or "")
    form.heading("values")
    values = {}
    with st.container(horizontal=True, key="cells"):
        for key, label in (
            {key: verbatim(key) for key in before} | dict(keys.options if keys else {})
        ).items():
            if gives:
                values[key] = form.pick(
                    f"value-{key}", label, {"": say("bench_none"), **gives.options}, before.get(key, "")
                )
            else:
                values[key] = form.type_in(f"value-{key}", label, before.get(key, ""))
    values = {key: value for key, value in values.items() if value}
    if values != before:
        form.changed["values"] = {key: as_yaml(value) for key, value in values.items()}
    form.words("label")
    form.line("basis")


def show_words_form(form: Form) -> None:
    pack = form.workbench.pack
    if form.written("role") and not form.written("question"):
        form.line("role")
    else:
        chosen = form.choice("question", {id_: pack.label(id_) for id_ in pack.questions})
        form.unfinished |= not chosen
        question = pack.questions.get(chosen)
        if question and question.spec.type in ("yes_no", "choice", "choices") and not form.written("role"):
            answers = {spell_answer(value): show_option(question, value) for value in question.offer}
            form.choice("means", {"": say("words_only_name"), **answers})
        elif question:
            form.line("means")
    for key in ("say", "in_context", "vague"):
        form.passage(key)
