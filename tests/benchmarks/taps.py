"""Times taps in Chromium, in turn on the app and on two bare Streamlit chats. Part of speed.py."""

import contextlib
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from serving import GRAINSAGE, free_port, serving
from visitor import PHONE

from grainsage.ui.streamlit_internals.settings import SETTINGS

#: Notes each touch; the frame that draws a new reply; and the frame that draws the page's last change,
#: with the run over and nothing stale.
_STOPWATCH = """
const said = () => [...top.document.querySelectorAll(".st-key-turn .gs-bubble, .stChatMessage")]
  .map((bubble) => bubble.textContent).join();
// A timer would wait behind the work on the next frame, and count that too.
const afterFrame = (act) => requestAnimationFrame(() => scheduler.postTask(act, {priority: "user-blocking"}));
addEventListener("pointerup", () => { top.watch = {touched: top.performance.now(), said: said()} }, true);
if (window === top) {
  window.watch = {};
  new MutationObserver(() => {
    const change = watch.change = Symbol();
    watch.drawn = null;
    if (watch.said && said() !== watch.said) {
      watch.said = null;
      afterFrame(() => { watch.replied = performance.now() });
    }
    if (document.querySelector("[data-test-script-state=notRunning]")
        && !document.querySelector("[data-stale=true]"))
      afterFrame(() => { if (watch.change === change) watch.drawn = performance.now() });
  }).observe(document, {
    subtree: true, childList: true, characterData: true,
    attributeFilter: ["data-test-script-state", "data-stale"],
  });
}
"""
_QUIET = "watch.drawn && performance.now() - watch.drawn > 500"
_OPTIONS = "[class*=st-key-options-] button:visible"
#: The settings of each bare chat. Some of the app's own make Streamlit quicker. The defaults are changed only
#: so that no browser opens and nothing outside is asked.
PEERS = {
    "the app's settings": SETTINGS,
    "default settings": {"server.headless": True, "browser.gatherUsageStats": False},
}


@contextlib.contextmanager
def bare_chat(settings):
    port = free_port()
    settings = settings | {"server.address": "127.0.0.1", "server.port": port}
    script = Path(__file__).with_name("bare_chat.py")
    options = (
        f"--{key}={str(value or '' if value == [] else value).lower()}" for key, value in settings.items()
    )
    server = subprocess.Popen(
        [sys.executable, "-m", "streamlit", "run", script, *options], stdout=subprocess.DEVNULL
    )
    try:
        while True:
            with contextlib.suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                break
            assert server.poll() is None
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait(30)


def _tap(page, target):
    """Milliseconds to the reply and to the whole page, by the page's own clock."""
    page.evaluate("watch = {}")
    target.tap()
    page.wait_for_function(f"watch.touched && {_QUIET}", polling=100)
    return page.evaluate("[watch.replied ?? watch.drawn, watch.drawn].map((at) => at - watch.touched)")


def _field_taps(page, rng):
    """A county on the map, then an option of each question until none is left."""
    county = rng.choice(["220182", "220122", "220322", "220382", "220882", "220723", "222403", "220282"])
    yield "county", page.frame_locator("iframe").first.locator(f"path.site-{county}")
    while options := page.locator(f".st-key-turn {_OPTIONS}").all():
        grain = page.locator(".st-key-use-offer-grain button")
        yield "question", grain if grain.count() else rng.choice(options)


def _depot_taps(page, rng):
    """A topic, or an option of the question that it leads to."""
    for _ in range(6):
        asked = page.locator(f"[class*=st-key-ask-] {_OPTIONS}").all()
        yield (
            "depot",
            rng.choice(asked or page.locator(_OPTIONS).all() or [page.locator(".st-key-said-topic")]),
        )


def timed_taps(url, bare_urls, browser, rounds):
    """Each tap's kind, its times, and those of the next tap on each bare chat. Round 0 warms all up."""
    rng = random.Random(0)
    ours, *bare = pages = [
        browser.new_context(locale="zh-CN", viewport=PHONE, has_touch=True).new_page()
        for _ in (url, *bare_urls)
    ]
    for page in pages:
        page.add_init_script(_STOPWATCH)
    for round_ in range(rounds + 1):
        for path, taps in (("/", _field_taps), ("/depots?pack=jilin-made-up", _depot_taps)):
            for page, address in zip(pages, (url + path, *bare_urls), strict=True):
                page.goto(address)
                page.wait_for_function(_QUIET, polling=100)
            for kind, target in taps(ours, rng):
                # Any sooner, and one on the same spot would be the second half of a double tap.
                ours.wait_for_function("!(performance.now() - watch.touched < 1500)", polling=100)
                times = _tap(ours, target), [_tap(it, it.get_by_role("button", name="Yes")) for it in bare]
                if round_:
                    yield kind, *times


def measure_taps(rounds):
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home), GRAINSAGE) as url,
        contextlib.ExitStack() as peers,
        sync_playwright() as playwright,
    ):
        bare_urls = [peers.enter_context(bare_chat(settings)) for settings in PEERS.values()]
        return list(timed_taps(url, bare_urls, playwright.chromium.launch(executable_path=chromium), rounds))
