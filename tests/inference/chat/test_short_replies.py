"""A short reply that one chat understands, both do."""

from dataclasses import replace

import pytest

from grainsage.inference.advice.consultation import Consultation
from grainsage.inference.chat.depot.dialogue import DepotChat
from grainsage.inference.chat.depot.state import DepotState
from grainsage.inference.chat.field.dialogue import FieldChat
from grainsage.inference.chat.field.state import FieldState
from grainsage.inference.chat.short_replies import LAST, ReplyKind, ShortReply, bare_numbers, short_reply
from grainsage.inference.depots.inquiry import Inquiry
from grainsage.inference.depots.reply import Ask
from grainsage.knowledge.text.word_lists import COMMON_WORDS, DEPOT_WORDS, REPLY_WORDS
from grainsage.knowledge.wording import verbatim
from grainsage.ui.actions import projects
from grainsage.ui.actions.rights import FARMER

YUSHU = {"county": "220182"}


@pytest.fixture(autouse=True)
def home(app_home, monkeypatch):
    monkeypatch.setenv("GRAINSAGE_HOME", str(app_home))


@pytest.fixture
def depots():
    return DepotChat(projects.guide(FARMER, "canada"))


def listed(*roles, number=None):
    """Every phrase of these roles in any word list, as it is and as it might be typed."""
    found = [
        phrase
        for words in (REPLY_WORDS, COMMON_WORDS, DEPOT_WORDS)
        for role in roles
        for name in (role, f"{role}_alone")
        for phrase, its_number in words.of_role(name)
        if its_number in (None, number)
    ]
    assert found
    return [*found, *(f"{phrase.upper()}。" for phrase in found[::5])]


def asking(maize, question):
    return FieldChat(Consultation(maize, YUSHU), FieldState(YUSHU, editing=question))


def not_taken(phrases, chat, taken):
    return [phrase for phrase in phrases if not taken(turn := chat.hear(phrase)) or turn.unread]


def test_yes(maize, depots):
    offered = depots.after(depots.hear("which elevators are in Manitobba"))
    assert not_taken(listed("yes"), offered, lambda turn: turn.inquiry.region == "MB") == []
    assert (
        not_taken(listed("yes"), asking(maize, "lodging"), lambda t: t.understood == {"lodging": True}) == []
    )


def test_no(maize, depots):
    offered, phrases = depots.after(depots.hear("which elevators are in Manitobba")), listed("no", "none")
    assert not_taken(phrases, offered, lambda turn: turn.inquiry == Inquiry("region")) == []
    assert not_taken(phrases, asking(maize, "lodging"), lambda t: t.understood == {"lodging": False}) == []


def test_dont_know(maize, depots):
    new, phrases = depots.after(depots.hear("a new depot")), [*listed("dont_know"), "?", "？", "我也不知道啊"]
    assert not_taken(phrases, new, lambda turn: turn.inquiry.figures == {new.ask.id: None}) == []
    assert not_taken(phrases, asking(maize, "lodging"), lambda t: t.understood == {"lodging": None}) == []


@pytest.mark.parametrize(
    ("phrases", "at"),
    [(listed("first"), 0), ([*listed("option", number=2), "2", "二", "two"], 1), (listed("last"), -1)],
)
def test_an_option_by_its_place(maize, depots, phrases, at):
    classes, land = DepotChat(depots.guide, DepotState((Inquiry("class"),))), asking(maize, "land")
    tier, option = int(list(classes.ask.options)[at]), land.question.offer[at]
    assert not_taken(phrases, classes, lambda turn: turn.inquiry.tier == tier) == []
    assert not_taken(phrases, land, lambda turn: turn.understood == {"land": option}) == []


@pytest.mark.parametrize(
    ("role", "inquiry", "answers"), [("back", Inquiry("class", 2), YUSHU), ("restart", Inquiry(), {})]
)
def test_back_and_start_again(maize, depots, role, inquiry, answers):
    depots = depots.after(depots.converse(["class 2", "CA003"])[-1])
    field = FieldChat.start(maize, YUSHU | {"land": "hill"})
    assert not_taken(listed(role), depots, lambda turn: turn.inquiry == inquiry) == []
    assert not_taken(listed(role), field, lambda turn: turn.state.answers == answers) == []


def test_the_last_one_is_the_last_class_while_the_classes_are_on_show(depots):
    assert depots.hear("the last one").inquiry == Inquiry("class", len(depots.guide.project.result.tiers))


def test_only_a_none_gives_zero(depots):
    new = depots.after(depots.hear("a new depot"))
    spots = DepotChat(depots.guide, new.state, replace(new.ask, id="car_spots_min"))
    assert spots.hear("木有").inquiry.figures == {"car_spots_min": 0}
    assert spots.hear("不是").inquiry.figures == {}


def test_what_answers_the_open_question_is_no_short_reply(maize):
    assert asking(maize, "irrigated").hear("没问题").understood == {"irrigated": True}


def test_an_option_that_is_spelt_like_a_command_is_an_answer(depots):
    ask = Ask("class", verbatim("Which?"), {"1": verbatim("Clear"), "2": verbatim("Cloudy")})
    assert DepotChat(depots.guide, depots.state, ask).hear("clear").inquiry.tier == 1


@pytest.mark.parametrize(
    "message",
    ["in", "then", "they", "没，有", "有没有", "不是没有", "不要返回", "我回去", "clear, thanks", ""],
)
def test_what_only_looks_like_one(message):
    assert short_reply(message) is None


def test_padding_and_numbers():
    assert short_reply("go back please!").kind is ReplyKind.BACK
    assert short_reply("最後一個吧") == ShortReply(ReplyKind.OPTION, LAST)
    assert [bare_numbers(text) for text in ("1和3", "1 and 3", "2。", "300", "2 ha")] == [
        [1, 3],
        [1, 3],
        [2],
        [],
        [],
    ]
