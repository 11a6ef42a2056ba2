"""A file dragged in from the desktop, and cells pasted from the clipboard, through the browser's own machinery."""

from playwright.sync_api import expect


def test_a_dropped_file_is_read_and_does_not_replace_the_page(dashboard, tmp_path):
    file = tmp_path / "Bestechung für Wächter.csv"
    file.write_text("Who;Cost\nTürsteher;50\nCop;200\n", "cp1252")
    page = dashboard(view="Import")
    browser = page.context.new_cdp_session(page)
    dragged = {"x": 400, "y": 300, "data": {"items": [], "files": [str(file)], "dragOperationsMask": 1}}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, **dragged})
    page.wait_for_function("[...document.querySelectorAll('input, textarea')].some(box => box.value === 'Türsteher')")
    assert page.url.startswith(page.server.origin)


def test_cells_pasted_from_the_clipboard_are_read(dashboard):
    page = dashboard(view="Import")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", "Who\tCost\r\nTürsteher\t50¥\r\nCop\t200¥\r\n")
    page.get_by_label("Text to read").press("ControlOrMeta+v")
    expect(page.get_by_label("Text to read")).not_to_be_empty()
    page.get_by_role("button", name="Read the text").click()
    page.wait_for_function("[...document.querySelectorAll('input, textarea')].some(box => box.value === '200¥')")
