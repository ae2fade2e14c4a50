import random
from pathlib import Path

import pytest
from made_up_depots import create, depots, store
from signing_in import STAFF

from grainsage.inference.chat.depot.answers import open_question, reply_to
from grainsage.inference.chat.depot.dialogue import DepotChat, lines_for
from grainsage.inference.chat.depot.state import DepotState
from grainsage.inference.depots.inquiry import Inquiry, read_inquiry
from grainsage.knowledge.depots.words import is_about_depots
from grainsage.knowledge.pack.answers import spell_answer
from grainsage.knowledge.text.word_lists import DEPOT_WORDS, REPLY_WORDS, phrases
from grainsage.ui.actions import projects
from grainsage.ui.actions.rights import FARMER

TABLE = Path(__file__).with_name("depot_phrases.txt").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def home(app_home, monkeypatch):
    """One store for the module, so that each pack is compiled once."""
    monkeypatch.setenv("GRAINSAGE_HOME", str(app_home))


def outcome(guide, said):
    """As the table spells it, and the talk itself."""
    chat = DepotChat(guide)
    turn = chat.summed(chat.converse(said.split(" > ")))
    inquiry, ask = turn.inquiry, open_question(guide, turn.inquiry)
    parts = [value for id_, value in inquiry.spelt().items() if id_ != "unclear"]
    parts += [f"{id_}:{spell_answer(value)}" for id_, value in inquiry.figures.items()]
    return " ".join([*parts, *([f"?{next(iter(ask.options))}"] if inquiry.unclear else [])]), turn


@pytest.mark.parametrize("name", ["canada", "jilin-made-up"])
def test_the_table_of_phrases(name):
    guide, wrong = projects.guide(FARMER, name), []
    lines = TABLE.partition(f"[{name}]\n")[2].partition("\n[")[0].splitlines()
    for line in lines:
        said, _, wanted = line.partition(" = ")
        wanted, _, told = wanted.partition(" !")
        found, turn = outcome(guide, said)
        if found != wanted or told not in " ".join(t.en for t in turn.lines) or (turn.unread and not told):
            wrong.append((said, found, turn.lines))
    assert len(lines) > 60 and wrong == []


def test_any_jumble_of_words_gets_a_reply_that_a_link_can_carry():
    guide, dice = projects.guide(FARMER, "jilin-made-up"), random.Random(0)
    roles = [
        list(phrases(listed))
        for words in (DEPOT_WORDS, REPLY_WORDS)
        for listed in words.entries["roles"].values()
    ]
    others = [
        "仓容",
        "职工",
        "3万吨",
        "20",
        "0",
        "50%",
        "榆树",
        "吉林",
        "虚构粮库003",
        "虚构",
        "一类",
        "，",
        "\ud800",
    ]
    chat = DepotChat(guide)
    for _ in range(40):
        pieces = [dice.choice(dice.choice([others, dice.choice(roles)])) for _ in range(dice.randint(1, 4))]
        chat = chat.after(turn := chat.hear(" ".join(pieces)))
        inquiry, reply = turn.inquiry, reply_to(guide, turn.inquiry)
        figures = [(id_, spell_answer(value)) for id_, value in inquiry.figures.items()]
        assert read_inquiry(guide, [*inquiry.spelt().items(), *figures]) == inquiry, pieces
        assert reply.ask or reply.headline


def test_a_project_s_own_ids_labels_units_and_class_names():
    rows = depots(60).assign(id=range(101, 161), name=[f"示例{n}号直属库" for n in range(60)])
    rows["capacity (t)"] /= 1e4
    store(rows.rename(columns={"capacity (t)": "仓容(万吨)"}))
    create(class_names={1: "骨干库"}, indicators=["仓容", "staff", "type"], k=3)
    guide = projects.guide(STAFF, "made")
    for said, wanted in {
        "120号库为啥在这类": "depot 120",
        "why is depot 120 in its class": "depot 120",
        "示例7号为啥是三类": "depot ?depot=108",
        "骨干库有啥特点": "class 1",
        "仓容三万五千吨": "new 仓容:3.5",
        "仓容3.5万": "new 仓容:3.5",
        "a private depot with 120 staff": "new staff:120 type:private",
        "新库 > 120": "new 仓容:120",
    }.items():
        assert outcome(guide, said)[0] == wanted, said
    assert projects.projects_for_message(STAFF, "粮库分几类")[0] == "made"
    assert projects.projects_for_message(STAFF, "榆树有哪些库") == ["jilin-made-up"]
    assert projects.projects_for_message(FARMER, "示例7号直属库") == ["canada", "jilin-made-up"]


def test_without_a_history_going_back_drops_the_last_part():
    guide = projects.guide(FARMER, "canada")
    linked = DepotState((Inquiry("new", figures={"capacity_t": 5.0, "car_spots_min": 1.0}),))
    turn = DepotChat(guide, linked).hear("go back")
    assert turn.state.history == (Inquiry("new", figures={"capacity_t": 5.0}),)
    assert outcome(guide, "class " * 60)[1].unread


def test_a_message_from_the_other_chat():
    assert all(
        map(is_about_depots, ["糧庫分幾類", "榆树有哪些库", "CA123为啥是三类", "Which elevators are big?"])
    )
    assert not any(
        map(is_about_depots, ["地在水库边上", "我家是二类地", "elevation 300 m", "silage for my silo"])
    )
    guide = projects.guide(FARMER, "canada")
    assert "Manitoba: 95 depots" in lines_for(guide, "depots in Manitoba")[0].en
    assert "CA002" in lines_for(guide, "the Aberdeen elevator")[-1].en
    assert len(lines_for(guide, "depot phone numbers")) == 1
