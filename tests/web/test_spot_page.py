import base64
from urllib.parse import quote

from playwright.sync_api import expect

PASTE = """(data) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "<img src=x onerror=alert(1)>.png", { type: "image/png" }));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
DROP = """(target, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.rgp"));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_building_a_spot_and_writing_rules_for_it(page):
    page.goto("/#/spot?spot=" + quote("7h2d | stacks 10,10,10 | blinds 0.5/1"))
    answer = page.get_by_role("region", name="Verdict").locator(".spot-answer")
    expect(answer).to_have_text("Fold")
    page.get_by_role("button", name="All-in 10").click()
    page.get_by_role("button", name="Fold", exact=True).click()
    page.get_by_label("Your cards").fill("AsAd")
    expect(answer).to_have_text("Call 9 (all-in)")
    expect(page.get_by_role("region", name="All advisors")).to_contain_text("solver is for decisions after")
    expect(page.get_by_role("region", name="Expert system")).to_contain_text("you hold AA")
    page.get_by_role("button", name="Undo").click()
    page.reload()
    expect(answer).to_have_text("Call 9.50 (all-in)")

    page.get_by_role("link", name="Rule editor").click()
    saved = "# Mine\r\nJump; Preflop\r\n".encode("utf-16")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.rgp", "mimeType": "text/plain", "buffer": saved}
    )
    page.get_by_role("button", name="Error, line 2").click()
    page.keyboard.insert_text("Fold; Preflop, [AA]")
    expect(page.get_by_role("region", name="Their answer").locator(".spot-answer")).to_have_text("Fold")
    rules = page.get_by_label("Rules", exact=True)
    rules.evaluate(DROP, "Call")
    expect(rules).to_have_value("Call")
    page.get_by_label("Start from a shipped strategy").select_option("always-fold")
    expect(page.get_by_role("region", name="always-fold.rgp")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Bring that back").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert download.value.path().read_text("utf-8") == "# Mine\nFold; Preflop, [AA]\n"


def test_a_pasted_screenshot_is_corrected_into_a_spot(page, flop_frame):
    file, blinds = flop_frame
    page.goto("/#/spot/screenshot")
    expect(page.get_by_text("Paste or drop a screenshot")).to_be_visible()
    page.evaluate(PASTE, base64.b64encode(file.read_bytes()).decode())
    expect(page.get_by_text("does not show the blinds")).to_be_visible()
    page.get_by_role("button", name="your stack").click()
    page.get_by_role("group", name="Correction").get_by_label("Your stack").fill("77")
    page.get_by_label("Blinds").fill(blinds)
    page.get_by_role("button", name="Advise on this spot").click()
    expect(page.get_by_role("region", name="Verdict")).to_contain_text("the earlier betting is a guess")
    expect(page.get_by_role("button", name="All-in 77")).to_be_visible()
