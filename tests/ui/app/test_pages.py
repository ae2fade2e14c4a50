import pytest

from grainsage.knowledge.wording import say
from grainsage.ui.app.pages import PAGES


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.menu])
def test_a_page_in_a_menu_has_its_label_in_both_languages(name):
    label = say(f"nav_{name}")
    assert label.en and label.zh and label.en != label.zh
