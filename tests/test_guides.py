import re
import tomllib

import pytest
from paths import ROOT

#: The guides to the app, with their languages.
GUIDES = {
    "engineers.md": "en",
    "farmers.md": "en",
    "farmers.zh.md": "zh",
    "staff.md": "en",
    "staff.zh.md": "zh",
}


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guide_names_buttons_as_the_pages_do(guide):
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in ROOT.glob("data/wording/*.toml"))
    labels = {
        re.sub(r"\{\w+\}", "N", text[GUIDES[guide]]).strip(" ›") for file in files for text in file.values()
    }
    named = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs/guides" / guide).read_text(encoding="utf-8"))
    assert named and [name for name in named if name not in labels] == []
