"""A consultation as a link's query: the pack, the version that answered, and the answers in order."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..knowledge.answers import read_answer, spell_answer
from ..knowledge.errors import Refusal
from ..knowledge.pack import Answers
from ..knowledge.wording import Text, say
from .adviser import Adviser

_ANSWER = "a."


@dataclass(frozen=True)
class Replay:
    """A link's answers under today's rules, and what the user should be told about that."""

    answers: Answers
    notices: tuple[Text, ...]
    #: Questions whose answer is no longer valid.
    ask_again: tuple[str, ...]


def link_query(adviser: Adviser, answers: Answers) -> dict[str, str]:
    spelt = {_ANSWER + id_: spell_answer(value) for id_, value in answers.items()}
    return {"pack": adviser.pack.settings.name, "v": str(adviser.version), **spelt}


def replay(adviser: Adviser, query: Mapping[str, str]) -> Replay:
    pack, answers, notices, again = adviser.pack, {}, [], []
    given = {key.removeprefix(_ANSWER): text for key, text in query.items() if key.startswith(_ANSWER)}
    if given and query.get("v", str(adviser.version)) != str(adviser.version):
        notices.append(say("link_older", version=adviser.version))
    if given.keys() - pack.questions.keys():
        notices.append(say("link_question_gone"))
    for id_, text in given.items():
        if id_ in pack.questions:
            try:
                answers[id_] = read_answer(pack, pack.questions[id_], text)
            except Refusal:
                again.append(id_)
                notices.append(say("link_answer_invalid", label=pack.label(id_)))
    return Replay(answers, tuple(notices), tuple(again))
