from playwright.sync_api import expect

from tests.browser.driver import open_view, reload, until


def test_switching_rules_and_reading_what_they_do(dashboard):
    page = dashboard("sr2", view="House rules")
    page.get_by_label("Marc Renouf's house rules").click()
    until(lambda: len(page.server.state().game.rules) == 25)
    page.locator(".gm-house-sets").get_by_role("button", name="Autofire").click()
    expect(page.locator(".gm-house-rule")).to_contain_text("Marc Renouf")
    expect(page.locator(".gm-house-rule")).to_contain_text("Our rulings")
    expect(page.locator(".gm-compare-result thead")).to_contain_text("Autofire, round by round")
    expect(page.locator(".gm-compare-result svg")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("figure,at,")
    page.get_by_role("button", name="Keep for print").click()
    until(lambda: any(entry.subject == "Comparisons" for entry in page.server.state().ruleset().entries.values()))
    page.get_by_label("Speed of techniques: on").click()
    page.get_by_label("Speed breaks ties: on").click()
    expect(page.locator(".gm-toast", has_text="exclude each other")).to_be_visible()
    expect(reload(page).get_by_label("Speed of techniques: on")).not_to_be_checked()


def test_a_gm_edits_a_cell_compares_it_and_shares_it(dashboard):
    page = dashboard("sr4", view="House rules")
    page.get_by_placeholder("Name a house rule").fill("<b>Keen</b> links")
    page.keyboard.press("Enter")
    page.get_by_role("combobox", name="Table", exact=True).select_option("ranged-modifiers")
    cell = page.get_by_label("Smartlink: Dice")
    cell.fill("lots")
    cell.press("Enter")
    expect(page.locator(".gm-toast.error")).to_contain_text(
        "row 'Smartlink', column 'Dice': 'lots' is not a whole number"
    )
    expect(cell).to_have_value("+2")
    cell.fill("+5")
    cell.press("Enter")
    expect(page.locator(".changes")).to_contain_text("Smartlink, Dice is +5")
    with page.expect_download() as download:
        page.get_by_role("button", name="Share as a pack").click()
    page.get_by_role("button", name="See the odds").click()
    expect(page.locator(".gm-house-rule h2").first).to_have_text("<b>Keen</b> links")
    hits = page.locator(".gm-compare-result tbody tr").first.locator("td")
    expect(hits).to_have_count(2)
    assert len(set(hits.all_inner_texts())) == 2
    expect(open_view(page, "Table").get_by_role("button", name="Smartlink +5")).to_be_visible()

    other = dashboard("sr4", view="House rules")
    shared = {"name": "keen.toml", "mimeType": "text/plain", "buffer": download.value.path().read_bytes()}
    other.get_by_label("Add a pack file").set_input_files(shared)
    received = other.get_by_role("region", name="<b>Keen</b> links")
    expect(received.get_by_role("row").last).to_have_text("Ranged combat modifiers: Smartlink+2+5")
    received.get_by_role("button", name="Switch on").click()
    until(lambda: other.server.state().ruleset().table("ranged-modifiers").row("Smartlink").number() == 5)

    other.get_by_label("Add a pack file").set_input_files(shared | {"buffer": shared["buffer"].replace(b"+5", b"+6")})
    other.get_by_role("button", name="Replace the earlier one").click()
    until(lambda: other.server.state().ruleset().table("ranged-modifiers").row("Smartlink").number() == 6)


def test_a_gm_fills_in_a_rules_chart_copies_a_weapon_and_rewords_a_note(dashboard):
    page = dashboard("cpr", view="House rules")

    def table(table_id):
        return page.server.state().ruleset().entries.get(table_id)

    def enter(label, text):
        page.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")

    page.locator(".gm-house-sets").get_by_role("button", name="Lifestyle healing").click()
    page.get_by_role("button", name="Edit Extra healing by lifestyle").click()
    enter("Good Prepak: Extra HP a day", "2")
    until(lambda: table("lifestyle-healing").row("Good Prepak").text() == "2")
    enter("Note 1", "Our own chart.")
    until(lambda: table("lifestyle-healing").notes == ("Our own chart.",))

    page.get_by_role("combobox", name="Table", exact=True).select_option("ranged-weapons")
    page.get_by_role("button", name="Add a row like Medium pistol").click()
    expect(page.get_by_label("New row: Weapon")).to_be_focused()
    page.get_by_label("New row: Damage").fill("4d6")
    enter("New row: Weapon", "Hand cannon")
    row = until(lambda: table("ranged-weapons").find("Hand cannon"))
    assert (row.place, row.text("Damage"), row.text("Skill")) == (1, "4d6", "Handgun")
