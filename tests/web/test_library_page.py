import re
from pathlib import Path

from playwright.sync_api import expect

import tankfold.study.example

EXAMPLE = Path(tankfold.study.example.__file__).parent
MARKUP = "<img src=x onerror=alert(1)>"


def drop(page, path):
    """As from a file manager. A script cannot make a drop that holds a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 500, "y": 300, "data": data})
        if kind == "dragEnter":
            expect(page.get_by_text("Drop to add these hands")).to_be_visible()


def test_from_a_dropped_folder_to_an_opponent(page, app, tmp_path):
    folder = tmp_path / "My hands"
    (inner := folder / ("год " * 20).strip()).mkdir(parents=True)
    text = (EXAMPLE / "simulated-hands.txt").read_text(encoding="utf-8")
    opponent = next(name for name in re.findall(r"Seat \d: (\S+) \(", text) if name != "Hero")
    (folder / "hands.txt").write_text(text.replace(opponent, MARKUP), encoding="utf-8")
    (folder / ".DS_Store").write_bytes(b"\0")
    (inner / "notes.txt").write_text("nothing about poker")

    page.goto("/")
    expect(page.get_by_role("link", name="Review the example")).to_have_attribute(
        "href", "#/review?example=1"
    )
    drop(page, folder)
    expect(page.get_by_role("heading", name=f"Added {text.count('PokerStars Hand #')} hands")).to_be_visible()
    expect(page.get_by_role("cell", name=f"My hands/{inner.name}/notes.txt", exact=True)).to_be_visible()
    expect(page.get_by_text("0 duplicates · 1 skipped")).to_be_visible()
    expect(page.get_by_role("img", name="Winnings in chips by hand")).to_be_visible()

    page.get_by_label("Position", exact=True).select_option("BTN")
    expect(page).to_have_url(re.compile("position=BTN"))
    page.reload()
    [hero] = app.ok("GET", "/stats?mine=true&position=BTN")["players"]
    expect(page.locator(".stat > b").first).to_have_text(str(hero["hands"]))
    made, chances = hero["vpip"]
    expect(page.get_by_role("region", name="Statistics").get_by_role("row", name="VPIP")).to_contain_text(
        f"{made / chances:.1%}"
    )
    expect(page.get_by_role("link", name="Review these hands")).to_have_attribute(
        "href", "#/review?start=1&position=BTN&hero=Hero&site=pokerstars"
    )

    page.get_by_role("button", name="Clear the filters").click()
    page.get_by_role("link", name="Players").click()
    page.get_by_label("Search by name").fill("ONERROR")
    expect(page.get_by_role("heading", name="1 player", exact=True)).to_be_visible()
    page.get_by_role("link", name=MARKUP).click()
    expect(page.get_by_role("link", name=f"{MARKUP} on pokerstars")).to_have_attribute("aria-current", "page")
    expect(page.get_by_role("region", name="By position")).to_be_visible()


def test_hands_without_a_hero_ask_who_you_are(page, data):
    page.goto("/#/library")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add files").click()
    chooser.value.set_files(data / "formats/acpc/limit.log")
    expect(page.get_by_text("None of these hands says who saved it")).to_be_visible()
    page.locator("tbody a").first.click()
    expect(page.get_by_role("link", name="Review these hands")).to_have_attribute("href", re.compile("hero="))
