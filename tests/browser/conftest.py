import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import serving
from visitor import PHONE, Visitor

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("browser tests need Chromium on PATH")
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(scope="module")
def app(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as url:
        yield url


@pytest.fixture
def visit(browser):
    """Opens a page as a new visitor. A request that leaves the app is blocked, and fails the test."""
    contexts, faults = [], []

    def visit(url, path="/", locale="zh-CN", size=PHONE):
        def only_the_app(route):
            if route.request.url.startswith(url + "/"):
                route.continue_()
            else:
                faults.append(route.request.url)
                route.abort()

        contexts.append(browser.new_context(locale=locale, viewport=size, has_touch=True))
        contexts[-1].route("**/*", only_the_app)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url + path)
        return Visitor(page).settle()

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
