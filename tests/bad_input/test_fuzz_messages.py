"""Both chats' readers, on damaged copies of the labelled phrases and on jumbles of their own words."""

import json

import pytest
from bad_input.fuzzing import FIGURES, ODD, damaged, in_both_languages, tries
from hypothesis import example, given
from hypothesis import strategies as st
from paths import TESTS
from phrases import phrases_in

from grainsage.inference.advice.consultation import Consultation
from grainsage.inference.advice.links import link_query, replay
from grainsage.inference.chat.depot.dialogue import DepotChat
from grainsage.inference.chat.depot.report import chat_report
from grainsage.inference.chat.field.dialogue import FieldChat
from grainsage.inference.chat.field.report import talk_report
from grainsage.inference.chat.field.state import FieldState
from grainsage.inference.depots.inquiry import read_inquiry
from grainsage.knowledge.pack.answers import MAX_LENGTH, spell_answer
from grainsage.knowledge.pack.words import senses_of
from grainsage.knowledge.text.word_lists import DEPOT_WORDS, REPLY_WORDS, phrases
from grainsage.ui.actions import projects
from grainsage.ui.actions.rights import FARMER

LABELLED = TESTS / "inference/chat"
OF_FIELDS = [
    said
    for path in sorted(LABELLED.glob("field/*.jsonl"))
    for each in phrases_in(path)
    for said in each["say"]
]
OF_DEPOTS = [
    said
    for line in (LABELLED / "depot/depot_phrases.txt").read_text(encoding="utf-8").splitlines()
    if " = " in line
    for said in line.partition(" = ")[0].split(" > ")
]


@pytest.fixture(autouse=True)
def home(app_home, monkeypatch):
    monkeypatch.setenv("GRAINSAGE_HOME", str(app_home))


def conversations(labelled, vocabulary):
    pieces = st.one_of(st.sampled_from(vocabulary), FIGURES, ODD)
    jumbles = st.builds(str.join, st.sampled_from(["", " "]), st.lists(pieces, max_size=6))
    return st.lists(damaged(st.sampled_from(labelled), pieces) | jumbles, min_size=1, max_size=3)


def test_any_talk_of_a_field_gets_a_reply_and_answers_that_a_link_carries(maize):
    pack = maize.pack
    vocabulary = [
        *senses_of(pack),
        "榆树",
        "朝阳区",
        "220182",
        "郑单958",
        "先玉335",
        "958",
        "5月",
        "两千六",
        "号",
    ]

    @tries(70)
    @given(conversations(OF_FIELDS, vocabulary), st.sampled_from([None, *pack.questions]), st.booleans())
    def check(messages, asked, placed):
        state, turns = FieldState({"county": "220182"} if placed else {}, editing=asked), []
        for message in messages:
            turns.append(turn := FieldChat(Consultation(maize, state.answers), state).hear(message))
            state = turn.state
            assert turn.echoes or turn.lines or turn.request or state.doubts or turn.about_depots
            assert all(map(in_both_languages, (*turn.echoes, *turn.lines)))
        replayed = replay(maize, link_query(maize, state.answers))
        assert (replayed.answers, replayed.notices) == (state.answers, ())
        told = talk_report(Consultation(maize, state.answers), turns, "zh", 1, None).as_dict()
        assert told["reply"] and json.dumps(told, allow_nan=False)

    check()


@pytest.mark.parametrize("name", ["canada", "jilin-made-up"])
def test_any_talk_of_depots_gets_a_reply_and_an_inquiry_that_a_link_carries(name):
    guide = projects.guide(FARMER, name)
    vocabulary = [
        word
        for words in (DEPOT_WORDS, REPLY_WORDS)
        for listed in words.entries["roles"].values()
        for word in phrases(listed)
    ]
    vocabulary += [
        *guide.project.result.inputs,
        "仓容",
        "万吨",
        "tonnes",
        "榆树",
        "Manitoba",
        "虚构粮库003",
    ] * 9

    @tries(40)
    @given(conversations(OF_DEPOTS, vocabulary))
    @example(["what class is ß \0"])
    def check(messages):
        chat = DepotChat(guide)
        state = chat.summed(chat.converse(messages))
        figures = [(id_, spell_answer(value)) for id_, value in state.inquiry.figures.items()]
        assert read_inquiry(guide, [*state.inquiry.spelt().items(), *figures]) == state.inquiry
        told = chat_report(guide, state, "en").as_dict()
        assert told["reply"] and json.dumps(told, allow_nan=False)

    check()


def test_a_message_past_the_limit_is_not_read(maize):
    message = "榆树".ljust(MAX_LENGTH + 1, "啊")
    turn = FieldChat.start(maize, {}).hear(message)
    state = DepotChat(projects.guide(FARMER, "jilin-made-up")).hear(message)
    assert DepotChat(projects.guide(FARMER, "canada")).hear("ﷺ" * 99).lines == state.lines
    assert not turn.state.answers and not state.understood
    assert all(
        str(MAX_LENGTH) in line.en and str(MAX_LENGTH) in line.zh for line in (turn.lines[0], state.lines[0])
    )
