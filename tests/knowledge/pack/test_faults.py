import re

import pytest
from made_up import bean_files, beans

from grainsage.inference.verify.cases import failures
from grainsage.knowledge.errors import BrokenPack, Mistake
from grainsage.knowledge.pack.loading import load_pack


@pytest.mark.parametrize(
    ("source", "meant"),
    [
        ("株高 > 1", "'variety.plant_height_cm'"),
        ("variety.株髙 > 1", "'variety.plant_height_cm'"),
        ("plant_height_cm > 1", "'variety.plant_height_cm'"),
        ("site.plant_height_cm > 1", "'variety.plant_height_cm'"),
        ("variety.heigth > 1", "'variety.plant_height_cm'"),
        ("variety.growth_period > 1", "'variety.days_to_maturity'"),
        ("precip_mm > 1", "'site.precip_mm'"),
        ("loding_risk", "'lodging_risk'"),
        ('land == "涝洼地"', "'low_wet'"),
        ('land == "wet"', "'low_wet'"),
        ("land == 涝洼地", '"low_wet"'),
        ('variety.stalk_rot > "mr"', "'MR'"),
        ('county == "榆树"', "'220182'"),
    ],
)
def test_what_was_meant_is_suggested(maize, source, meant):
    with pytest.raises(Mistake) as refused:
        maize.pack.scope.parse(source)
    assert meant in refused.value.text.en
    assert meant[1:-1] in refused.value.text.zh


def test_nothing_is_suggested_when_nothing_is_near(maize):
    with pytest.raises(Mistake, match=r"^unknown name 'variety\.colour'$"):
        maize.pack.scope.parse("variety.colour")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("when: 株高 > 1\n    conclude: {a: 1}", "是不是想写“variety.height”（株高）？"),
        ("require: rain", "是数字，这里需要的是“是或否”"),
        ("require: rain >", "少写或多写"),
        ("require: rain > 1)", "没有和它配对的括号"),
        ("require: [a]]", "多了内容"),
        ('require: "a\n    basis: b', "引号没配对"),
        ("require: >= 1", "要加英文引号"),
        ("require: {a: b}", "只能填一个值"),
        ("conclude: a", "要写成 `名称: 内容`"),
        ("conclude: {}", "至少要填一项"),
        ("advise: {cn: a}", "文字要写成"),
        ("topic: warnin\n    advise: a", "是不是想写“warning”"),
        ("priority: 1.5\n    advise: a", "不是整数"),
        ("wish: maybe\n    require: true", "请写 yes 或 no"),
        ("evidence: {rows: 1, support: 2, confidence: 1, lift: 1, accuracy: 1}\n    advise: a", "不能大于 1"),
    ],
)
def test_a_fault_is_said_in_chinese_with_no_english_sentence(body, words):
    with pytest.raises(BrokenPack) as broken:
        load_pack(bean_files(f"rules:\n  r:\n    {body}\n"))
    (problem,) = broken.value.problems
    assert (problem.line, words in problem.text.zh) == (3, True), problem.located.zh
    assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", problem.text.zh)


def test_a_failing_case_is_said_in_chinese_with_the_slip_behind_it():
    found = failures(beans("cases:\n  a: {never: [alpha]}\n  b: {never: [alpha，beta]}\n"))
    offered, unknown, slip = (problem.text.zh for problem in found)
    assert offered == "不该推荐alpha，却推荐了"
    assert unknown.startswith("没有“alpha，beta”这个品种")
    assert "`，`" in slip
