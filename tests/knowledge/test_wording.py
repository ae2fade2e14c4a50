import re
import tomllib

import pytest
from paths import ROOT

from grainsage.knowledge.language.types import Type, figure, read, show

FILES = [tomllib.loads(path.read_text(encoding="utf-8")) for path in (ROOT / "data/wording").glob("*.toml")]
SENTENCES = {key: sentence for file in FILES for key, sentence in file.items()}


def test_no_key_is_in_two_files():
    assert len(SENTENCES) == sum(map(len, FILES))


def test_both_languages_have_the_same_blanks():
    for key, sentence in SENTENCES.items():
        assert set(re.findall(r"{\w+}", sentence["en"])) == set(re.findall(r"{\w+}", sentence["zh"])), key


def test_every_sentence_that_the_source_says_exists():
    paths = [p for folder in ("knowledge", "miner", "inference", "ui") for p in (ROOT / folder).rglob("*.*")]
    source = "".join(path.read_text(encoding="utf-8") for path in paths if path.suffix in (".py", ".html"))
    said = set(re.findall(r'\b(?:say|t|page\.label|page\.words)\(\s*"(\w+)"', source))
    stems = {key for key in said if key.endswith("_")}  # a template adds the rest
    assert said - stems <= set(SENTENCES)
    assert all(any(key.startswith(stem) for key in SENTENCES) for stem in stems)


@pytest.mark.parametrize(
    ("typed", "en", "zh"),
    [
        ("04L-05E", "late April to early May", "4月下旬至5月上旬"),
        ("4月下旬到5月上旬", "late April to early May", "4月下旬至5月上旬"),
        ("05m", "mid-May", "5月中旬"),
        ("04-25..05-10", "25 April to 10 May", "4月25日至5月10日"),
        ("04-30", "30 April", "4月30日"),
    ],
)
def test_a_sowing_window(typed, en, zh):
    shown = show(Type("period"), read(Type("period"), typed))
    assert (shown.en, shown.zh) == (en, zh)


def test_figures():
    numbers = [(2620.0, 2), (57500.0, 0), (3.50, 2), (-0.001, 2), (3833.3, -1), (100.0, 1)]
    assert [figure(*number) for number in numbers] == ["2620", "57,500", "3.5", "0", "3830", "100"]
