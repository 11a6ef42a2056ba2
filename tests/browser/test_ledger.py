from playwright.sync_api import expect


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def test_the_party_is_paid_and_one_of_them_improves(dashboard):
    page = dashboard("sr4", view="Campaign")
    enter(page.get_by_placeholder("Players' names"), "Ann, Bo")
    card = page.locator(".gm-ledger")
    ann, bo = (card.locator("tr", has_text=name).locator("td") for name in ("Ann", "Bo"))
    card.get_by_label("Ledger: Amount").fill("9,000")
    card.get_by_role("button", name="Share out").click()
    expect(bo).to_have_text(["4,500", "0"])

    card.get_by_label("Ledger: of what").select_option("Karma")
    card.get_by_role("button", name="Surviving").click()
    card.get_by_role("button", name="A hard run").click()
    card.get_by_role("button", name="Give to each").click()
    expect(bo).to_have_text(["4,500", "2"])

    card.get_by_role("button", name="Ann's ledger").click()
    enter(card.get_by_label("Amount of line 2"), "12")
    expect(ann).to_have_text(["4,500", "12"])
    enter(card.get_by_label("Present rating"), "4")
    card.get_by_role("button", name="Spend 10 Karma").click()
    expect(ann).to_have_text(["4,500", "2"])

    card.get_by_role("button", name="Strike out line 1").click()
    expect(ann).to_have_text(["0", "2"])
    page.locator(".gm-toast").get_by_role("button", name="Undo").click()
    expect(ann).to_have_text(["4,500", "2"])
