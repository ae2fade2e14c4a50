import pytest
from made_up_depots import create, depots, store
from playwright.sync_api import expect
from serving import serving
from signing_in import add_account, sign_in
from visitor import TABLET

ODD = "<img src=x onerror=alert(1)> **b** {{ 7*7 }} ${x} `c` :red[word]"


@pytest.fixture(scope="module")
def app(browser, app_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAINSAGE_HOME", str(app_home))
        store(
            depots(40)
            .assign(name=[f"{ODD} {n}" for n in range(40)], region=ODD)
            .rename(columns={"capacity (t)": f"capacity {ODD} (t)"})
        )
        create("secret")
        create("odd", public=True, class_names={1: ODD})
    add_account(app_home, "li", "staff")
    with serving(app_home) as url:
        yield url


def follow(visitor, name):
    return visitor.turn(visitor.page.get_by_role("link", name=name).first.tap)


def test_from_the_chat_to_a_depot_s_explanation_and_its_map(app, visit):
    staff = follow(follow(visit(app, "/varieties?a.county=220182"), "看粮库"), "吉林粮库模板")
    assert "虚构" in staff.text and "200 个粮库分成" in staff.text
    staff.tap("某个粮库属于哪一类？")
    frame = staff.page.frame_locator("iframe").first
    expect(frame.locator("output")).to_have_text("已显示 200 个。")
    frame.locator("body").evaluate("body => body.dataset.loaded = 'once'")
    staff.turn(lambda: staff.type("虚构粮库002"))
    assert "虚构粮库002（MADE-UP-002）属于第" in staff.text and "它的仓容是 17,200 吨" in staff.text
    assert "就会进入第1类" in staff.text and "县城的位置" in staff.text
    expect(frame.locator("body")).to_have_attribute("data-loaded", "once")
    expect(frame.locator("canvas").first).to_be_visible()
    expect(frame.get_by_text("虚构粮库002")).to_be_visible()
    assert staff.outdoor_faults() == []
    staff.page.reload()
    assert "is in Class" in staff.settle().tap("English").text and "made up" in staff.text
    assert follow(staff, "Advice").answers == {"county": "220182"}


def test_a_shared_name_a_region_and_a_new_depot(app, visit):
    staff = visit(app, "/?pack=canada", "en-GB", TABLET).tap("Which class is a depot in, and why?")
    staff.turn(lambda: staff.type("aberdeen"))
    assert "Aberdeen (CA002) is in" in staff.tap("Aberdeen · CA002 · Saskatchewan · 32,240 t").text
    assert "Manitoba: 95 depots" in staff.tap("Which classes are in a region?").tap("Manitoba").text
    assert "Rail car spots" in staff.tap("Where would a new depot fall?").tap("I don't know").text
    staff.tap("Capacity: I don't know")
    assert "most likely be in Class 1" in staff.turn(lambda: staff.type("200,000 t")).text


def test_a_message_that_was_not_understood_stays_in_the_box_until_it_is_mended(app, visit):
    staff = visit(app, "/?pack=canada", "en-GB", TABLET)
    box = staff.page.locator(".st-key-message-box input")
    for _ in range(2):
        staff.type("blah blah")
        expect(staff.page.get_by_text("I did not understand that")).to_be_visible()
        staff.settle()
        expect(box).to_have_value("blah blah")
    assert "Amazon (CA003) is in" in staff.turn(lambda: staff.type("CA003")).text
    expect(box).to_have_value("")


def test_a_project_is_made_renamed_and_deleted_on_the_page(app, visit):
    staff = follow(sign_in(visit(app, "/depots", "en-GB", TABLET), "li"), "New project")
    page = staff.page
    page.get_by_label("Name of the project").fill("big")
    page.get_by_label("Number of classes").fill("3")
    page.get_by_text("Rows and constraints").tap()
    page.get_by_label("Only rows where").fill("capacity_t > 1000")
    page.get_by_label("Least class size").fill("400")
    staff.button("Find the classes").tap()
    expect(page.locator(".gs-warning")).to_contain_text("constraints cannot be met")
    page.get_by_label("Least class size").fill("20")
    page.evaluate("""() => new MutationObserver(() => window.bar ||= !!document.querySelector(".stProgress"))
        .observe(document.body, {childList: true, subtree: true})""")
    assert "fall into 3 classes" in staff.tap("Find the classes").text and page.evaluate("window.bar")
    follow(staff, "Settings")
    page.get_by_text("Names of the classes").tap()
    page.get_by_label("Class 1").fill("Ports")
    assert "Class 1 (Ports)" in staff.tap("Save and find the classes").text
    follow(staff, "Settings")
    page.get_by_text("Delete this project").tap()
    assert "big" not in staff.tap("Yes, delete it").text


def test_users_text_stays_text(app, visit):
    staff = visit(app, "/depots", "en-GB")
    assert "secret" not in staff.text
    assert staff.turn(lambda: staff.page.goto(f"{app}/depots?pack=odd&depot=D000001")).text.count(ODD) >= 4
    assert ODD in staff.tap("Which classes are in a region?").tap(ODD.replace(":r", ":\u2060r")).text
    assert staff.page.locator("[data-testid=stMain] :is(img, strong, code)").count() == 0
