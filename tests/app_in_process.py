"""Runs a page of the app with no browser, under Streamlit's AppTest, which needs two private settings."""

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash


def _page(users):
    from grainsage.ui.app.frame import show_app

    show_app(users[-1])


def opened(users, page, **query):
    """The page, as the last of the users has it at each run."""
    test = AppTest.from_function(_page, args=[users], default_timeout=60)
    test.query_params.update(query, lang="en")
    test._page_hash = calc_hash(page)  # AppTest itself reaches only pages that are files
    test._bidi_component_manager = BidiComponentManager()  # or each run scans all installed packages
    return test.run()
