"""The form for an entry of `words`: what the words mean, and the words."""

from ....knowledge.pack.answers import show_option, spell_answer
from ....knowledge.wording import say
from .fields import Form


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
