import json

import pytest
from signing_in import ENGINEER, STAFF

from grainsage.knowledge.store.unread_messages import without_personal_numbers
from grainsage.ui.actions import advice


def ask(run, *said, lang="en"):
    return json.loads(
        run("ask", *(word for text in said for word in ("--say", text)), "--json", "--lang", lang).stdout
    )


@pytest.mark.parametrize(
    "number",  # all made up
    [
        "13800000000",
        "138 0000 0000",
        "+86 138-0000-0000",
        "１３８００００００００",
        "幺三八零零零零零零零零",
        "(0431)8000000",
        "22018219700101000X",
        "138\u200b0000\u200b0000",
        "someone@example.com",
    ],
)
def test_personal_numbers_are_removed(number):
    assert without_personal_numbers(f"积温2600找我{number}啊") == "积温2600找我***啊"


def test_only_what_was_not_understood_is_stored(run, home):
    said = ask(run, "榆树，三垧", "叽里咕噜13800000000", "叽里咕噜13900000000", "洼地，喏喏，138，0000，7654")
    assert said["answers"] == {"county": "220182", "area_ha": 3, "land": "low_wet"}
    listed = json.loads(run("rules", "unread", "--json").stdout)
    assert [(each["text"], each["times"], each["question"]) for each in listed] == [
        ("叽里咕噜***", 2, "use"),
        ("喏喏, ***", 1, "use"),
    ]
    stored = b"".join(path.read_bytes() for path in home.iterdir())
    assert [text for text in ("13800000000", "0000，7654", "榆树，三垧") if text.encode() in stored] == []
    assert "叽里咕噜" in run("rules", "unread", "--clear").stdout
    assert run("rules", "unread").stdout == ""


def test_the_list_keeps_the_commonest(monkeypatch):
    monkeypatch.setattr("grainsage.knowledge.store.unread_messages.MOST_KEPT", 2)
    for text in ("often", "often", "old", "new"):
        advice.note_unread(STAFF, "maize", text, None)
    assert [each.text for each in advice.list_unread(ENGINEER, "maize")] == ["often", "new"]


def test_a_question_about_depots_is_answered_and_keeps_the_answers(run, samples):
    said = ask(run, "Yushu", "which class is depot CA002 in?")
    assert (said["answers"], said["depots"]["project"]) == ({"county": "220182"}, "canada")
    assert "CA002" in said["reply"]
    assert ask(run, "榆树，卖粮，送粮库")["depots"] is None
