import os
from unittest import mock

import pandas as pd
import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect
from serving import serving
from signing_in import STAFF
from visitor import PHONE, SMALL_PHONE, Visitor

from grainsage.knowledge.spreadsheets import parse_spreadsheet
from grainsage.miner.tiers.settings import Choices
from grainsage.ui.actions import depot_tables, projects
from grainsage.ui.render.class_map import class_map
from grainsage.ui.render.templates import framed

ODD = "=</script><script>x()</script><img src=x> {{ 7*7 }} {% ${x} `a` \"b\" 'c' **d**"
PAINTED = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((value, at) => at % 4 == 3 && value).length"""


@pytest.fixture(scope="module")
def project(app_home):
    """Thirty depots with odd text everywhere. Three share the point in the middle of the map."""
    table = pd.DataFrame(
        {
            "id": [f"D{number:02}" for number in range(30)],
            "name": [f"{ODD} {number}" for number in range(30)],
            "province": [ODD, "South"] * 15,
            "lat": [10] * 3 + [9, 11, 11] * 9,
            "lon": [20] * 3 + [19 + number / 13 for number in range(27)],
            "capacity_t": [size + number for size in (90_000, 9000, 900) for number in range(10)],
            f"h{ODD}": [ODD, "plain", "plain"] * 10,
        }
    )
    with mock.patch.dict(os.environ, GRAINSAGE_HOME=str(app_home)):
        sheet = parse_spreadsheet(table.to_csv(index=False).encode(), "odd.csv")
        depot_tables.import_table(STAFF, sheet, "odd", "depots", {}, replace=False, dry_run=False)
        choices = Choices(class_names={1: ODD}, plain={"k": 3, "public": True})
        return projects.create(STAFF, "odd", "odd", choices).project


@pytest.fixture(scope="module")
def app(browser, app_home, project):
    with serving(app_home) as url:
        yield url


def frame_of(visitor):
    return visitor.page.frame_locator(".st-key-view iframe")


def tap_the_middle(page, within):
    within.locator(".map").scroll_into_view_if_needed()
    # A fitted map leaves room for its buttons below, so its middle is a little higher.
    box = within.locator(".map").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 12)


def test_the_views_on_a_phone(app, visit):
    visitor = visit(app, "/classes?pack=jilin-made-up", size=SMALL_PHONE)
    view = frame_of(visitor)
    expect(view.locator(".notice")).to_be_visible()
    expect(view.locator("output")).to_have_text("已显示 200 个。")
    canvas, first = view.locator(".leaflet-members-pane canvas"), view.locator(".legend label").first
    expect(view.locator(".leaflet-touch-drag")).to_have_count(0)  # a swipe scrolls the page
    before, size = canvas.evaluate(PAINTED), int(first.locator("small").inner_text())
    first.tap()
    expect(view.locator("output")).to_have_text(f"已显示 {200 - size} 个。")
    assert 0 < canvas.evaluate(PAINTED) < before
    view.get_by_role("button", name="放大").tap()
    expect(view.locator(".leaflet-touch-drag")).to_have_count(1)

    for tab, drawn in (("均值", ".means .bar"), ("比较", ".median"), ("合并过程", ".tree svg")):
        visitor.tap(tab)
        expect(view.locator(drawn).first).to_be_visible()
        assert visitor.outdoor_faults() == []


def test_the_cut_moves_by_keyboard_mouse_and_finger(app, visit):
    visitor = visit(app, "/classes?pack=odd&view=merges", "en-GB")
    view = frame_of(visitor)
    groups, reading = view.locator(".groups tbody tr:visible"), view.locator(".reading:visible")
    expect(reading).to_contain_text("These are the project's classes.")
    expect(groups.locator("td:nth-child(3)")).to_have_text(["10", "10", "10"])
    view.get_by_role("slider").press("ArrowLeft")
    expect(groups).to_have_count(2)
    expect(reading).to_contain_text("the number of classes stays 3")
    view.locator(".cut b").drag_to(view.locator(".hint"))
    expect(groups.locator("td:nth-child(3)")).to_have_text(["30"])
    view.get_by_role("button", name="More groups").tap()
    expect(groups).to_have_count(2)


def test_popups_reach_each_depot_on_a_point_and_odd_text_stays_text(app, visit, project):
    visitor = visit(app, "/classes?pack=odd", "en-GB")
    view, names = frame_of(visitor), set()
    expect(view.locator(".legend")).to_contain_text(ODD)
    written = """canvas => new Promise(done => {
        canvas.getContext("2d").fillText = text => text[0] === "×" && done(text);
        document.querySelector(".legend").dispatchEvent(new Event("change"));
    })"""
    assert view.locator(".leaflet-members-pane canvas").evaluate(written) == "×3"
    tap_the_middle(visitor.page, view)
    for at in (1, 2, 3):
        expect(view.locator(".pager")).to_contain_text(f"{at} of 3 here")
        names.add(view.locator(".card h4").inner_text())
        view.get_by_role("button", name="Next").tap()
    assert names == {f"{ODD} {number}" for number in range(3)}
    expect(view.locator(".card table")).to_contain_text(f"h{ODD}")
    assert visitor.outdoor_faults() == []

    visitor.tap("Means")
    expect(view.locator("figcaption").last).to_contain_text(f"h{ODD}")
    expect(view.locator(".key").last).to_contain_text(ODD)
    visitor.tap("Compare")
    view.get_by_role("combobox").last.select_option("3")
    expect(view.locator(".pair tr", has_text="904").locator("span:visible")).to_have_text(["90,004", "904"])

    # As the chat shows it, with a depot ringed: the label is clear of the popup, which opens on that depot.
    page = visitor.page
    page.goto(app + "/_stcore/health")
    page.set_content(framed(class_map(project, "en", chosen="D01"), project, "en"))
    expect(page.locator(".chosen")).to_have_text(f"{ODD} 1")
    tap_the_middle(page, page)
    expect(page.locator(".card h4")).to_have_text(f"{ODD} 1")
    assert page.evaluate(
        """() => document.querySelector(".card").getBoundingClientRect().bottom
            < document.querySelector(".chosen").getBoundingClientRect().top"""
    )
    # The chosen depot's class is switched on beside those asked for, and one without a position is said so.
    ticked, last = page.locator(".legend input[value]:checked"), len(project.result.tiers)
    own = int(project.members.set_index("id").loc["D01", "tier"])
    page.evaluate("focusMap", {"tiers": [own % last + 1], "member": "D01"})
    expect(ticked).to_have_count(2)
    expect(page.locator(".unplaced")).to_be_hidden()
    page.evaluate("focusMap", {"tiers": [1], "member": "elsewhere"})
    expect(ticked).to_have_count(1)
    expect(page.locator(".unplaced")).to_be_visible()
    expect(page.locator(".chosen")).to_have_count(0)


def test_the_downloads_and_the_report_offline(app, visit, browser, tmp_path):
    visitor = visit(app, "/classes?pack=odd&view=means", "en-GB")
    for label in ("Download Excel", "Download report"):
        with visitor.page.expect_download() as started:
            visitor.page.get_by_role("link", name=label).tap()
        started.value.save_as(tmp_path / started.value.suggested_filename)
    name = load_workbook(tmp_path / "odd.xlsx")["Members"]["B2"]
    assert (name.value, name.data_type) == (f"{ODD} 0", "s")

    address, seen = (tmp_path / "odd.html").as_uri(), []
    with browser.new_context(offline=True, viewport=PHONE, has_touch=True) as context:
        page = context.new_page()
        page.on("request", lambda request: seen.append(request.url))
        page.on("pageerror", seen.append)
        page.on("console", lambda message: message.type == "error" and seen.append(message.text))
        page.goto(address)
        tap_the_middle(page, page)
        expect(page.locator(".card h4")).to_contain_text(ODD)
        page.get_by_role("button", name="Fewer groups").tap()
        expect(page.locator(".groups tbody tr:visible")).to_have_count(2)
        expect(page.locator("h3", has_text=ODD)).to_be_visible()
        expect(page.locator("img")).to_have_count(0)
        expect(page.locator(".leaflet-popup")).to_have_css("opacity", "1")  # it fades in
        assert Visitor(page).outdoor_faults() == []
    assert seen == [address]
