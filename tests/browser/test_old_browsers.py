"""Current Chromium, made to lack what older browsers lack."""

import re

import pytest
from playwright.sync_api import expect
from visitor import PHONE, UNHURRIED

#: The built-ins that came after Chrome 94 or Safari 16.4, and the RegExp flag `v`.
OLD = """{
  const iterators = Iterator.prototype;
  for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
  for (const [owner, names] of [
    [window, "Iterator structuredClone reportError URLPattern"], [Promise, "withResolvers try"],
    [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"], [URL, "canParse parse"], [RegExp, "escape"],
    [Array.prototype, "findLast findLastIndex toSorted toReversed toSpliced with"],
    [Set.prototype, "union intersection difference isSubsetOf"], [AbortSignal, "timeout any"],
    [Element.prototype, "checkVisibility"], [URLSearchParams.prototype, "size"],
  ]) for (const name of names.split(" ")) delete owner[name];
  const checked = (given) => {
    if (`${given[1]}`.includes("v")) throw new SyntaxError("Invalid flags");
    return given;
  };
  window.RegExp = new Proxy(RegExp, {
    apply: (make, self, given) => make(...checked(given)),
    construct: (make, given, kind) => Reflect.construct(make, checked(given), kind),
  });
}"""
NO_STATIC_BLOCKS = """window.Function = new Proxy(Function, {construct(make, given) {
  if (/static *{/.test(given)) throw new SyntaxError("Unexpected token");
  return new make(...given);
}})"""
BUNDLE = "**/static/js/index.*.js"


def polyfills_loaded(visitor):
    return visitor.page.locator("script[src*=core-js]").count()


def test_an_older_browser_goes_through_a_consultation(app, visit):
    assert polyfills_loaded(visit(app, "/varieties")) == 0
    farmer = visit(app, script=f"{UNHURRIED};{OLD}")
    assert polyfills_loaded(farmer) == 1
    farmer.turn(farmer.scroll_to_map().county("220182").tap)
    farmer.say("收粮，5月1日播种")
    while farmer.question:
        farmer.tap("不知道")
    assert farmer.answers["use"] == "grain" and len(farmer.shortlist) == 5
    subtracted = (
        r"'é-–'.normalize('NFD').replace(RegExp('[[\\p{Diacritic}--\\p{ASCII}]--\\u{338}]', 'gv'), '')"
    )
    assert farmer.page.evaluate(subtracted) == "e-–"


@pytest.fixture
def start(app, browser):
    """Opens the app's page without waiting for the app, whose bundle is given by `bundle`."""
    contexts = []

    def start(bundle, script="", **options):
        contexts.append(browser.new_context(viewport=PHONE, **options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.route(BUNDLE, bundle)
        page.goto(f"{app}/varieties", wait_until="commit")
        return page.locator("body")

    yield start
    for context in contexts:
        context.close()


def never_arrives(route):
    pass


def is_not_understood(route):
    route.fulfill(body="class {{", content_type="text/javascript")


@pytest.mark.parametrize(
    ("bundle", "options", "headings"),
    [
        (never_arrives, {"script": NO_STATIC_BLOCKS}, ["浏览器太旧", "too old"]),
        (never_arrives, {"script": "delete HTMLScriptElement.prototype.noModule"}, ["浏览器太旧", "too old"]),
        (is_not_understood, {}, ["浏览器太旧", "too old"]),
        (never_arrives, {"java_script_enabled": False}, ["要用 JavaScript", "needs JavaScript"]),
        (lambda route: route.abort(), {}, ["没加载完", "did not finish loading"]),
        (never_arrives, {}, ["正在打开", "Opening"]),
    ],
)
def test_a_page_that_does_not_run_says_why_in_both_languages(start, bundle, options, headings):
    shown = start(bundle, **options).locator("h1:visible")
    expect(shown).to_contain_text(headings)
    assert shown.count() == 2


@pytest.fixture
def get(app, browser):
    with browser.new_context(base_url=app) as context:
        yield context.request.get


@pytest.mark.parametrize("path", ["/", "/index.html", "/varieties?lang=en", "/nowhere", "/no/where?a.x=1"])
def test_every_address_of_the_page_has_our_scripts_before_the_bundle(app, get, path):
    page = get(path)
    assert page.url == app + path.replace("/no/where", "/")
    assert 0 < page.text().index("data-core-js") < page.text().index('type="module"')
    assert page.headers["cache-control"] == "no-cache"
    assert get(path, headers={"If-None-Match": page.headers["etag"]}).status == 304
    # Streamlit would tell a browser that has kept its own page to go on with that.
    assert "data-core-js" in get(path, headers={"If-Modified-Since": "Fri, 01 Jan 2100 00:00:00 GMT"}).text()


def test_the_polyfills_are_kept_by_the_browser(get):
    script = get(re.findall(r'data-core-js="(.+?)"', get("/").text())[0])
    assert "toArray" in script.text() and "immutable" in script.headers["cache-control"]
