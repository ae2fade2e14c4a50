"""Finds a question's own answers that lie outside its range."""

from collections.abc import Iterator

from ..errors import Problem
from ..language.types import show
from ..wording import say
from .findings import Subject


def out_of_range(subject: Subject) -> Iterator[Problem]:
    for id_, entry in subject.entries["questions"].items():
        question = subject.pack.questions[id_]
        for key, values in (("assume", [question.assume]), ("offer", question.offer)):
            if outside := [value for value in values if not question.allows(value)]:
                text = say("checker_out_of_range", key=key, value=show(question.type, outside[0]))
                yield entry.problem("out_of_range", text, key)
