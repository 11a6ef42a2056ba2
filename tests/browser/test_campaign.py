import json
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from gmkit.campaign.fight import applying, roster, tracker
from gmkit.campaign.rolling import showing
from gmkit.campaign.storage.samples import create_sample
from gmkit.campaign.storage.store import Campaign
from tests.acting import do, who
from tests.browser.driver import open_view, until

PARTY = b"Name;Body;Intuition;Charisma;Agility;Skills;Hat\nKestrel;4;4;5;3;Perception 3, Negotiation 4;red\n"


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def test_an_evening_between_fights(dashboard):
    page = dashboard("sr4", view="Campaign")
    page.get_by_label("Import characters").set_input_files(
        {"name": "crew.csv", "mimeType": "text/csv", "buffer": PARTY}
    )
    expect(page.locator(".unread")).to_contain_text("'Hat'")
    page.get_by_role("button", name="Secret Perception").click()
    expect(page.locator(".noticed")).to_contain_text("7 dice")

    page.get_by_role("button", name="New legwork").click()
    page.get_by_role("combobox", name="Kind").select_option("sr4.availability")
    page.locator(".gm-campaign").get_by_label("Gun").select_option("Ares Alpha")
    enter(page.get_by_label("Name of the legwork"), "Buy an Alpha")
    enter(page.get_by_label("Buy an Alpha: their hits"), "3")
    expect(page.locator("li", has_text="Buy an Alpha")).to_contain_text("3 of 12")
    enter(page.get_by_label("Days to pass"), "2")
    expect(page.locator("li", has_text="Buy an Alpha")).to_contain_text("2 rolls")

    page.get_by_role("textbox", name="Encounter").fill("Docks")
    enter(page.get_by_label("Its NPCs"), "ganger x3")
    page.get_by_role("button", name="Start Docks").click()
    expect(page.get_by_text("Ganger 3").first).to_be_visible()
    open_view(page, "Campaign").get_by_role("button", name="End fight").click()
    until(lambda: [each.name for each in page.server.state().game.fight.combatants] == ["Kestrel"])

    with page.expect_download() as log:
        page.get_by_role("button", name="Export log").click()
    assert "The fight ends." in log.value.path().read_text()
    with page.expect_download() as export:
        page.get_by_role("button", name="Export JSON").click()
    enter(page.get_by_placeholder("Name a new one"), "Second crew")
    expect(page.get_by_role("textbox", name="Name", exact=True)).to_have_value("Second crew")
    expect(page.get_by_role("button", name="Start Docks")).to_have_count(0)
    page.get_by_label("Import JSON").set_input_files(export.value.path())
    expect(page.get_by_role("button", name="Start Docks")).to_be_visible()


def first_event(address):
    with urlopen(address + "events", timeout=30) as stream:
        return next(line for line in map(bytes.decode, stream) if line.startswith("data: ")).removeprefix("data: ")


def test_the_players_view_follows_the_fight_and_is_sent_no_secret(serve, visit, tmp_path):
    with Campaign.open(create_sample("sr2", tmp_path)) as campaign:
        do(campaign, showing.hide, [who(campaign, "Hired blade").id])
        do(campaign, roster.edit, who(campaign, "Street thug 1").id, {"name": "<i>Rat</i>"})
        server = serve(campaign.path)
        page = visit(server.players_address)
        expect(page.locator("#awaited")).to_contain_text("Kestrel")
        do(
            campaign,
            tracker.set_initiative,
            {who(campaign, name).id: score for name, score in (("Kestrel", 40), ("Brick", 3), ("Nine", 2))},
        )
        do(campaign, applying.harm, [who(campaign, "<i>Rat</i>").id], "S")
        do(campaign, showing.show_entry, "wounds")
        expect(page.locator("#order .now")).to_contain_text("Kestrel")
        expect(page.locator("#order li", has_text="<i>Rat</i>")).to_contain_text("badly hurt")
        expect(page.locator("#shown")).to_contain_text("Serious")
        expect(page.locator("#rules")).to_contain_text("Marc Renouf")
    sent = first_event(server.players_address)
    assert "Hired blade" not in sent
    assert {key for each in json.loads(sent)["order"] for key in each} == {"name", "player", "state", "now", "next"}


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections("tcp")
    return {each.laddr.port: each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN}


def port_of(address):
    return int(address.split("/")[2].split(":")[1])


@pytest.mark.parametrize(("flags", "players_on"), [((), "127.0.0.1"), (("--lan",), "0.0.0.0")])
def test_only_lan_opens_the_players_port_and_it_never_serves_the_gms_page(serve, tmp_path, flags, players_on):
    server = serve(tmp_path / "night.gmkit", *flags)
    players = port_of(server.players_address)
    assert (listening(server)[players], listening(server)[port_of(server.address)]) == (players_on, "127.0.0.1")
    secret, token = server.players_address.split("/")[3], server.address.partition("?")[2]
    for path in (f"/?{token}", "/api/kernels", f"/{secret}/server.py", "/events"):
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"http://127.0.0.1:{players}{path}", timeout=30)


def test_a_player_with_only_a_name_is_asked_once_and_calls_their_own_rolls(dashboard):
    page = dashboard("sr4", view="Campaign")
    enter(page.get_by_label("Players' names"), "Pat")
    page.get_by_role("button", name="Secret Perception").click()
    enter(page.get_by_label("Pat: Dice pool"), "7")
    expect(page.locator(".noticed")).to_contain_text("7 dice")

    page.get_by_role("button", name="New legwork").click()
    expect(page.locator(".gm-campaign .gm-form").get_by_label("Dice pool")).to_be_visible()
    enter(page.get_by_label("Name of the legwork"), "Dig")
    enter(page.get_by_label("Dig: Dice pool"), "5")
    page.get_by_role("button", name="Roll next: Dig").click()
    expect(page.locator("li", has_text="Dig")).to_contain_text("1 roll")

    with Campaign.open(page.server.path) as campaign:
        do(campaign, applying.harm, [who(campaign, "Pat").id], "3P")
    expect(page.locator(".gm-campaign")).to_contain_text("Physical 3/")
    enter(page.get_by_label("Days to pass"), "4")
    answer = page.get_by_role("textbox", name="Pat rests 4 days")
    enter(answer, "1")
    expect(page.locator("li", has_text="Pat rests")).to_contain_text("again, after 1")
    enter(answer, "2")
    expect(page.locator(".gm-campaign")).to_contain_text("Physical 0/")
