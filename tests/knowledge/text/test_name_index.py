"""The spelling in which names are compared, and the index of names. The names are made up."""

import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grainsage.knowledge.text.name_index import Closeness, NameIndex
from grainsage.knowledge.text.spelling import dictated, fold, language_of, name_key, plain, without_suffix

NAMES = ["榆树", "榆树市", "梨树", "Gongzhuling", "吉单1-2", "吉单12", "CA044", "CA0441", "Saskatoon"]


@pytest.fixture
def index():
    return NameIndex((name, name) for name in NAMES)


def test_each_spelling_leaves_out_more():
    typed = "鄭單 ９５８－Ａ\u200b (✓)"
    assert (plain(typed), fold(typed), name_key(typed)) == ("郑单 958-a (✓)", "郑单958a(✓)", "郑单958a")
    assert name_key("乾安縣") == name_key("乾安县")
    assert (language_of("3 垧"), language_of("３ ha")) == ("zh", "en")
    assert dictated("CA零四四, 第二类") == "CA044, 第二类"
    assert without_suffix("伊通满族自治县", ["县", "滿族自治縣"]) == "伊通"
    assert without_suffix("通县", ["县"], leaving=2) == "通县"


@given(st.text("aZüß 019-_.'’（）０Ａ榆樹乾安縣\u200b\u0301", max_size=12))
def test_a_key_is_its_own_key_and_is_found_within_the_plain_text(name):
    key = name_key(name)
    assert name_key(key) == name_key(plain(name)) == key
    if key and ". " not in plain(name):  # that would end a sentence
        assert key in {each.key for each in NameIndex([(name, 1)]).within(plain(name))}


def test_an_earlier_rank_hides_a_name_and_one_rank_shares_it():
    ranked = NameIndex([("A-1", "id")], [("a1", "name"), ("B", "one"), ("b", "other"), (None, "blank")])
    assert (ranked.exact("Ａ１"), ranked.exact("b"), ranked.exact("")) == ({"id"}, {"one", "other"}, set())


def test_nothing_is_read_before_the_first_look_up():
    pairs = iter([("a", 1), ("b", 2)])
    lazy = NameIndex(pairs)
    assert next(pairs) == ("a", 1) and lazy.by_key == {"b": {2}}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("我在榆树市种吉单12", ["榆树", "榆树市", "吉单12"]),
        ("in gong zhu ling, ca 044", ["gong zhu ling", "ca 044"]),
        ("吉单1 2", ["吉单1 2"]),
        ("榆,树 吉单123 saskatoons", []),
    ],
)
def test_names_within_a_text_end_where_words_numbers_and_clauses_do(index, text, found):
    assert [text[start:end] for start, end, _ in index.within(text)] == found


def test_what_is_offered(index):
    assert index.holding("樹") == {"榆树", "榆树市", "梨树"} and not index.holds("?")
    assert index.numbered("044") == index.padded("ca44") == {"CA044"}
    assert index.homophones("于树") == {"榆树"}
    assert index.nearest("saskatun") == ["Saskatoon"] and index.nearest("regina") == []
    assert index.nearest("榆数") == ["榆树"] and index.nearest("榆数", Closeness.NEAR) == []


def test_among_many_names_one_with_a_wrong_character_is_still_offered():
    draw = random.Random(16)
    characters = "东西南北安平太兴新永长山河岭家大小三道沟"
    names = sorted({"".join(draw.choices(characters, k=5)) for _ in range(5000)})
    many = NameIndex((name, name) for name in [*names, "示例镇"])
    for name in draw.sample(names, 20):
        at = draw.randrange(5)
        assert name in many.nearest(name[:at] + "错" + name[at + 1 :])
    assert many.nearest("示错镇") == ["示例镇"]


def test_a_name_spelt_rightly_loads_no_pinyin():
    code = """
import sys
from grainsage.ui.cli import grainsage
grainsage(["ask", "--set", "county=榆樹", "--set", "grown_before=958", "--json"], standalone_mode=False)
sys.exit("pypinyin" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert done.returncode == 0 and b"220182" in done.stdout
