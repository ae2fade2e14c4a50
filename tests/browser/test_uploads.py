"""The upload component, on the pages that take a table. All rows are made up."""

from made_up_depots import depots
from playwright.sync_api import expect
from signing_in import add_account, sign_in

from grainsage.knowledge.spreadsheets import write_workbook

VARIETIES = {
    "早熟": (["品种", "产量"], [["示例1号", 750]]),
    "晚熟": (["品种", "产量"], [["示例2号", 800], ["示例3号", "很高"]]),
}


def test_a_workbook_is_asked_its_sheet_and_then_its_unit(serve, visit, home, samples):
    add_account(home, "wang")
    url = serve(home)
    staff = sign_in(visit(url, "/catalogue"), "wang")
    page = staff.page

    def pick(question, choice):
        page.locator(f"[class*=st-key-{question}] label", has_text=choice).tap()

    staff.upload("品种.xlsx", write_workbook(VARIETIES))
    pick("which-sheet", "晚熟")
    pick("unit", "公斤/亩")
    expect(page.locator("body")).to_contain_text("第 3 行“产量”列“很高”")
    assert staff.settle().outdoor_faults() == []
    pick("which-sheet", "早熟")
    expect(page.locator("body")).to_contain_text("“750”的单位不明确")
    expect(staff.settle().page.locator(".st-key-preview-import")).to_have_count(0)
    pick("unit", "公斤/亩")
    expect(page.locator(".st-key-preview-import")).to_contain_text("11,250")

    rows = depots(9)
    sheets = {str(count): (list(rows), rows.to_numpy().tolist()[:count]) for count in (7, 9)}
    page.goto(f"{url}/tables")
    staff.settle().upload("bureau.xlsx", write_workbook(sheets))
    pick("which-sheet", "7")
    staff.button("导入").tap()
    expect(page.locator(".st-key-news")).to_contain_text("新增 7 行")
    expect(page.locator("[class*=st-key-which-sheet]")).to_have_count(0)
