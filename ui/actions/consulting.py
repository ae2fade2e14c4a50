"""A consultation from answers and typed messages, as `ask --json` and the API give it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ...inference.advice.adviser import Adviser
from ...inference.advice.consultation import Consultation
from ...inference.chat.field.dialogue import converse
from ...inference.chat.field.explaining import answer_to, read_back
from ...inference.chat.field.state import FieldTurn
from ...knowledge.pack.model import Answers
from ...knowledge.wording import Language, Text, say, verbatim
from .messages import note_unread
from .rights import User

if TYPE_CHECKING:
    from ...inference.chat.field.report import Advice


def consult(
    user: User,
    adviser: Adviser,
    answers: Answers,
    messages: Sequence[str],
    language: Language,
    top: int,
    why_not: str | None,
    *,
    noting: bool = False,
) -> "Advice":
    """`why_not` is a variety's key. Nothing is stored, unless `noting` lists what was not understood."""
    from ...inference.chat.field.report import talk_report

    turns = converse(adviser, answers, messages)
    if noting:
        note(user, adviser, turns)
    now = Consultation(adviser, turns[-1].state.answers if turns else answers)
    project, lines = _of_depots(user, turns[-1]) if turns else (None, [])
    return talk_report(now, turns, language, top, why_not, lines, project)


def said_back(user: User, now: Consultation, turn: FieldTurn) -> list[Text]:
    """The chat's whole answer to a message. `now` is the consultation after it."""
    return [*read_back(turn), *_of_depots(user, turn)[1], *answer_to(turn.request, now)]


def note(user: User, adviser: Adviser, turns: Iterable[FieldTurn]) -> None:
    """An engineer's tries on a draft, which has no version, are not listed."""
    for turn in turns:
        if turn.unread and adviser.version:
            note_unread(user, adviser.pack.settings.name, turn.message, turn.asked, turn.unread)


def _of_depots(user: User, turn: FieldTurn) -> tuple[str | None, list[Text]]:
    """A question about depots is answered by the project that suits it best, which is named."""
    if not turn.about_depots:
        return None, []
    from ...inference.chat.depot.state import lines_for
    from . import projects

    if not (names := projects.projects_for_message(user, turn.message)):
        return None, [say("heard_no_depots")]
    guide = projects.guide(user, names[0])
    title = guide.project.settings.title or verbatim(names[0])
    return names[0], [say("heard_depots", title=title, name=names[0]), *lines_for(guide, turn.message)]
