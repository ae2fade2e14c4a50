import contextlib
import re

import pytest
from browsers import chromium
from flaky_network import flaky_network
from serving import serving
from visitor import PHONE, UNHURRIED, Visitor


@pytest.fixture(scope="module")
def browser():
    # No page lives long enough to repay the optimising compilers, and a small heap is swept too often.
    with chromium("--js-flags=--no-opt --no-maglev --min-semi-space-size=64", "--disable-gpu") as browser:
        yield browser


@pytest.fixture(scope="module")
def app(browser, app_home):
    with serving(app_home) as url:
        yield url


@pytest.fixture
def network(app):
    """Another address of `app`, on a connection that the test can stall or cut."""
    with flaky_network(app) as network:
        yield network


@pytest.fixture
def serve():
    """Starts a server for one test. It outlives the pages: a map that lost it in mid-load would throw."""
    with contextlib.ExitStack() as servers:
        yield lambda home, **options: servers.enter_context(serving(home, **options))


@pytest.fixture
def visit(browser, serve):
    """Opens a page as a new visitor. A request that leaves the app is blocked, and fails the test."""
    contexts, faults = [], []

    def visit(url, path="/", locale="zh-CN", size=PHONE, *, script=UNHURRIED):
        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        contexts.append(browser.new_context(locale=locale, viewport=size, has_touch=True))
        contexts[-1].route(re.compile(f"^(?!{re.escape(url)}/)"), refuse)
        contexts[-1].add_init_script(script)
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url + path)
        return Visitor(page).settle()

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
