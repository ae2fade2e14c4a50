import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import bean_files

from grainsage.knowledge.errors import BrokenPack, Mistake
from grainsage.knowledge.language.sentences import Sentence
from grainsage.knowledge.pack.documents import read_entries
from grainsage.knowledge.pack.loading import load_pack
from grainsage.knowledge.pack.loading.typos import find_typos
from grainsage.knowledge.wording import Text

SCOPE = load_pack(bean_files()).scope
VALUES = {"windy": True, "rain": 4.0, "soil": "fair", "variety.name": "甲（１，“乙”）"}


@pytest.mark.parametrize(
    "source",
    [
        "（ｒａｉｎ＋１）＊２／５－１＝＝１",
        "rain×3÷2≥６．０\u3000and\xa0rain≤4 and rain≠5 and rain！＝6",
        "soil in 【“fair”，‘good’］ and soil＞「poor」 and soil＜『good』",
        'soil == "fair”',
        "soil == ”fair“",
        "\ufeffwin\u200bdy",
        "max（rain，9）》8",
        'variety．name == "甲（１，“乙”）"',
        "“（１，” in variety.name",
    ],
)
def test_full_width_signs_work_and_quoted_text_stays(source):
    assert SCOPE.parse(source).evaluate(VALUES) is True


def test_they_work_in_a_sentence_s_blanks_only():
    sentence = Sentence.parse(Text("", "（{round（rain÷３，１）}，）"), SCOPE)
    assert sentence.fill(VALUES).zh == "（1.3，）"


@pytest.mark.parametrize(
    ("source", "named", "advice"),
    [
        ("rain > 1。5", "。", "write ."),
        ("rain in [1、2]", "、", "`,`"),
        ("windy；wet", "；", "and or or"),
        ("rain > 2，700", "，", "2700"),
        ("rain > 5％", "％", "bare number"),
        ("rain > 5℃", "℃", "bare number"),
        ("rain > 5毫米", "毫米", "bare number"),
        ("rain > 5万", "万", "in digits"),
        ("rain in 1～3", "～", "range"),
        ("windy 且 wet", "且", "`and`"),
        ("windy或wet", "或", "`or`"),
        ("rain不等于3", "不等于", "`!=`"),
        ("！windy", "！", "`not`"),
        ("windy == 是", "是", "`yes`"),
        ("rain＝3", "＝", "=="),
        ("（windy", "（", "never closed"),
        ("soil == “fair", "“", "never closed"),
        ("windy ＃ and wet", "＃", "leave out"),
        ("rain² > 1", "²", "leave out"),
        ("variety.yield > 1", "yield", "reserved"),
    ],
)
def test_a_stray_sign_is_named_with_what_to_write(source, named, advice):
    with pytest.raises(Mistake) as refused:
        SCOPE.parse(source)
    en, zh = (text.replace(f"`{source}`", "") for text in (refused.value.text.en, refused.value.text.zh))
    assert (named in en, named in zh, advice in en) == (True, True, True), en


@given(
    st.lists(st.sampled_from([*"（）【】，＜＝！“”‘「」\"'\\１。且{}#\0\u200b ", "rain", "in"]), max_size=8)
)
def test_any_typing_parses_or_is_a_mistake_in_both_languages(pieces):
    try:
        assert SCOPE.parse("".join(pieces)).reads <= {"rain"}
    except Mistake as mistake:
        assert mistake.text.en != mistake.text.zh


def rule(body):
    return bean_files(f"rules:\n  r:\n    {body}\n")


def question(body):
    return bean_files(f"questions:\n  r:\n    {body}\n    ask: Which?\n")


@pytest.mark.parametrize(
    ("files", "sign"),
    [
        (rule("advise: {en: Tall，zh: 高}"), "，"),
        (rule('advise: {en: "Tall"，zh: "高"}'), "，"),
        (rule("advise: {en: Tall, zh：高}"), "："),
        (rule("advise: ｛en: Tall, zh: 高｝"), "｛"),
        (rule("advise: {en: Tall, zh: 高｝\n    basis: ours"), "｝"),
        (rule('advise: "高”\n    basis: ours'), "”"),
        (rule("advise: 高｛rain}"), "｛"),
        (rule("conclude: {a: 1，b: 2}"), "，"),
        (rule("when：windy\n    require: true"), "："),
        (rule("weight: ２\n    prefer: true"), "２"),
        (question("options: 【甲，乙】\n    type: choice"), "【"),
        (question("offer: [1，2]\n    type: number"), "，"),
    ],
)
def test_a_full_width_sign_that_breaks_a_file_is_named_at_its_line(files, sign):
    with pytest.raises(BrokenPack) as broken:
        load_pack(files)
    named = [p for p in broken.value.problems if sign in p.text.zh and sign in p.text.en]
    assert any(p.line == 3 and "instead of" in p.message for p in named), broken.value


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (rule("advise: {en: Tall，zh：高}"), "`，`"),
        (rule("advise:\n      en：Tall\n      zh：高"), "instead of ："),
        (rule("basis: ours\n      when：windy\n    require: true"), "instead of ："),
        (rule("advise: 很高的品种 #5 最好"), "ends at '很高的品种'"),
        (rule("advise: 高｛rain｝"), "｛ and ｝"),
        (rule("conclude: {a: 1，b：2}"), "`，`"),
        (rule("conclude: {a: “high”}"), "`“`"),
        (rule("conclude: {a: rain＋1}"), "`compute`"),
        (rule("require: >\n      windy # or so\n      and wet"), "#"),
        (question("options: [甲，乙]\n    type: choice"), "`，`"),
        (question("options: {a: 甲，b：乙}\n    type: choice"), "`，`"),
        (question("options: {a：甲，b: 乙}\n    type: choice"), "instead of ："),
        (question("offer: [100，200]\n    type: number"), "`，`"),
    ],
)
def test_a_slip_still_loads_and_is_found(files, words):
    load_pack(files)
    (slip,) = find_typos(read_entries(files))
    assert (slip.rule, slip.line, words in slip.message) == ("r", 3, True), slip


def test_chinese_prose_and_quoted_signs_are_no_find_typos(maize_files):
    prose = rule("advise: {en: Feed it, zh: 注意：施肥，N：P 为 2：1；早施、深施。}")
    for files in (maize_files, prose, question('options: ["甲，乙", 丙]\n    type: choice')):
        assert list(find_typos(read_entries(files))) == []
