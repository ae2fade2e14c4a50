"""What a visitor does and sees in the browser."""

from urllib.parse import parse_qsl, urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 740}
TABLET = {"width": 820, "height": 1180}

#: WCAG 2.1 A and AA, axe-core's best practices, and 7:1 contrast (AAA) for reading outdoors.
_AXE = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"];
  // It takes Streamlit's full-screen layout for a dialog, and would then ask for no heading.
  axe.configure({checks: [{id: "page-has-heading-one", options: {selector: "h1", passForModal: false}}]});
  const rules = {"color-contrast-enhanced": {enabled: true}};
  const found = await axe.run({runOnly: tags, rules, resultTypes: ["violations"]});
  return found.violations.flatMap(rule => rule.nodes.map(node =>
    `${rule.id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}"""
#: Text under 14 px, targets under 44 px, and a document that is wider than its window.
_CRAMPED = """() => {
  const faults = [], say = (what, it) => faults.push(`${what}: ${it.outerHTML.slice(0, 200)}`);
  const seen = it => it.checkVisibility() && it.getBoundingClientRect().width > 1;
  for (const it of document.body.querySelectorAll("*")) {
    const worded = [...it.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const size = parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.()?.a ?? 1);
    if (worded && seen(it) && size < 13.95) say(`text of ${size} px`, it);
  }
  for (const it of document.querySelectorAll("a[href], button, input, select, summary")) {
    const target = it.closest("label, [data-testid=stTextInputRootElement], .stSelectbox [role=group]") ?? it;
    const {width, height} = target.getBoundingClientRect();
    if (seen(target) && Math.min(width, height) < 43.5) say(`target of ${width} by ${height} px`, it);
  }
  const main = document.querySelector("[data-testid=stMain]") ?? document.documentElement;
  if (main.scrollWidth > main.clientWidth) say("scrolls sideways", main);
  return faults;
}"""

#: True in any frame but that of a map which still waits to be seen, or for its scripts.
MAP_DRAWN = "!document.querySelector('[data-waiting]') && document.readyState === 'complete'"

#: Puts the page's clock two seconds on at each tap or key, so that a test is as unhurried as a reader
#: without waiting. Every guard against double taps still runs.
UNHURRIED = """{
  const now = performance.now.bind(performance);
  window.paused = 0;
  performance.now = () => now() + paused;
  const pause = () => { top.paused += 2000 };
  for (const type of ["pointerdown", "keydown"]) {
    const watch = (view) => view?.addEventListener(type, pause, true);
    watch(window);
    document.addEventListener("load", ({target}) => watch(target.contentWindow), true);
  }
}"""
#: Stops that clock instead, for a test that sets the time between taps with `Visitor.pause`.
STOPPED_CLOCK = "window.paused = 0; performance.now = () => paused"


class Visitor:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.locator(".gs-footer, .stAlert").first.wait_for()
        self.page.wait_for_function("!document.querySelector('[data-unanswered]')")
        self.page.locator("[data-test-script-state=notRunning]").wait_for()
        expect(self.page.locator("[data-stale=true]")).to_have_count(0)
        return self

    def turn(self, action):
        """Does something that changes the address, and waits for the page that follows."""
        before = self.page.url
        action()
        expect(self.page).not_to_have_url(before)
        self.page.wait_for_timeout(150)
        return self.settle()

    def pause(self, milliseconds):
        """Moves the page's clock on, once the page has been drawn and has scrolled."""
        self.page.wait_for_timeout(120)
        self.page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
        self.page.evaluate("(more) => { paused += more }", milliseconds)
        return self

    def spot_of(self, target):
        """The middle of a target on the screen, for taps that land on whatever is there by then."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, name):
        return self.turn(self.button(name).tap)

    def type(self, text, box=".st-key-turn"):
        self.page.locator(box).get_by_role("textbox").fill(text)
        self.page.keyboard.press("Enter")

    def say(self, message):
        """Types into the box that has the cursor, if one does, and waits for the reply."""
        if self.page.evaluate("document.activeElement.tagName") != "INPUT":
            self.page.locator(".st-key-turn").get_by_role("textbox").focus()
        self.page.keyboard.insert_text(message)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".gs-mine")).to_have_text(message)
        return self.settle()

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def county(self, code):
        return self.page.frame_locator("iframe").first.locator(f"path.site-{code}")

    def scroll_to_map(self):
        """Below advice, a map is drawn only when the reader comes near it."""
        self.page.locator("iframe").first.scroll_into_view_if_needed()
        return self

    @property
    def answers(self):
        return {key[2:]: value for key, value in parse_qsl(urlsplit(self.page.url).query) if key[:2] == "a."}

    @property
    def question(self):
        """The id of the question on the page, or None."""
        asked = self.page.locator("[class*=st-key-ask-]")
        return asked.get_attribute("class").partition("st-key-ask-")[2].split()[0] if asked.count() else None

    @property
    def shortlist(self):
        return self.page.locator(".gs-card h3").all_inner_texts()

    @property
    def text(self):
        return self.page.locator("[data-testid=stMain]").inner_text()

    @property
    def banner(self):
        """Where the page tells of the connection, and of a tap that it did not take."""
        return self.page.locator(".gs-banner")

    def fits_the_screen(self):
        return self.page.locator("[data-testid=stMain]").evaluate(
            "main => main.scrollWidth <= main.clientWidth"
        )

    def _drawn_frames(self):
        for frame in self.page.frames:
            frame.wait_for_load_state()
            frame.wait_for_function(MAP_DRAWN)
            yield frame

    def axe_faults(self):
        """What axe-core finds on the page as it stands, and in its frames."""
        size = self.page.viewport_size
        # It judges no colour of what is scrolled out of sight, so the window is made as tall as the page.
        tall = self.page.evaluate("document.querySelector('[data-testid=stMain]')?.scrollHeight ?? 0")
        self.page.set_viewport_size({**size, "height": max(tall, size["height"])})
        for frame in self._drawn_frames():
            if not frame.evaluate("'axe' in window"):
                frame.evaluate(AXE_SCRIPT)
                # A frame made from text has no origin of its own to compare.
                frame.evaluate("axe.configure({allowedOrigins: ['<unsafe_all_origins>']})")
        faults = self.page.evaluate(_AXE)
        self.page.set_viewport_size(size)
        return faults

    def outdoor_faults(self):
        """Those, and whatever is too small to read or to tap."""
        cramped = [fault for frame in self._drawn_frames() for fault in frame.evaluate(_CRAMPED)]
        return [*self.axe_faults(), *cramped]
