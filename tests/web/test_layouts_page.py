import made_client
from playwright.sync_api import expect

NAME = "<img onerror=alert(1) src=x>.png"


def drag(page, box):
    """In the pixels of the made-up client's window, which the canvas shows."""
    canvas = page.locator(".teach-canvas").bounding_box()
    scale, (x, y, width, height) = canvas["width"] / made_client.SIZE[0], box
    page.mouse.move(canvas["x"] + x * scale, canvas["y"] + y * scale)
    page.mouse.down()
    page.mouse.move(canvas["x"] + (x + width) * scale, canvas["y"] + (y + height) * scale)
    page.mouse.up()


def test_a_client_is_taught_tested_reopened_and_deleted(page, app, tmp_path):
    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    taught = made_client.save(tmp_path / "a.png", "AsKd", "QhJcTs", 30, 0)
    other = made_client.save(tmp_path / "b.png", "Kc9h", "As4dQd", 75, 1, at=(120, 70))
    page.goto("/#/layouts")
    upload = {"name": NAME, "mimeType": "image/png", "buffer": taught.read_bytes()}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.locator("figcaption")).to_contain_text(NAME)

    press("Next: draw regions", "link")
    press("It is the whole picture")
    press("Skip")
    for region, name in ("hero2", "Your card 2"), ("board1", "Board card 1"), ("board2", "Board card 2"):
        expect(page.get_by_role("heading", name=f"Draw a box for {name}")).to_be_visible()
        drag(page, made_client.BOXES[region])
    press("Your card 1")
    drag(page, (190, 232, 24, 44))
    drag(page, (200, 250, 6, 0))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("region", name="Your card 1").get_by_label("ace of spades")).to_be_visible()
    press("Your dealer button")
    drag(page, made_client.BOXES["0.dealer"])
    press("Seat 1: dealer button")
    drag(page, (309, 69, 0, 0))

    press("Next: label cards", "link")
    press("ace of spades")
    expect(page.get_by_label("Your card 2")).to_be_focused()
    for name, card in (
        ("Your card 2", "kd"),
        ("Board card 1", "Qh"),
        ("Board card 2", "Jc"),
        ("Board card 3", "10s"),
    ):
        page.get_by_label(name).fill(card)
    press("You")
    expect(page.get_by_role("region", name="Examples so far").get_by_title("Has an example")).to_have_count(9)
    page.wait_for_function("() => sessionStorage['layouts.draft'].includes('\"dealer\":0')")
    page.reload()

    press("Next: train", "link")
    press("Train and save")
    press("Next: test", "link")
    expect(page.get_by_role("button", name="Correct its labels")).to_be_visible()
    page.locator("input[type=file]").set_input_files(other)
    expect(page.get_by_role("button", name="board card 2: 4d")).to_be_visible()
    expect(page.get_by_role("row", name="Dealer")).to_contain_text("Seat 1")
    boxes = app.ok("POST", "/layouts/my-table/open", {})["boxes"]
    drawn = {key: box for key, box in made_client.BOXES.items() if key != "pot"}
    assert {key: tuple(boxes[key]) for key in drawn} == drawn

    press("Study this spot", "link")
    expect(page.get_by_role("region", name="b.png")).to_contain_text("Read as my-table")
    page.go_back()

    press("Add screenshots", "link")
    press("Open my-table")
    expect(page.locator(".teach-box")).to_have_count(9)
    press("Train", "link")
    press("Train again and replace")
    page.get_by_role("dialog", name="Replace my-table?").get_by_role("button", name="Cancel").click()
    press("Add screenshots", "link")
    press("Delete my-table")
    press("Delete")
    expect(page.get_by_role("button", name="Open my-table")).to_have_count(0)
    assert all(row["shipped"] for row in app.ok("GET", "/layouts")["layouts"])
