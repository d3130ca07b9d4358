from playwright.sync_api import expect
from short_example import short_example

NAME = "<img src=x onerror=alert(1)>"


def test_the_example_from_its_worst_mistake_to_a_what_if(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto("/#/review")
    page.get_by_role("link", name="Review the example").click()
    advice, table = page.locator(".review-advice"), page.get_by_label("The table")
    mistakes = page.get_by_role("region", name="Mistakes").get_by_role("button")
    expect(advice).to_contain_text("Mistake: −1.34 USD")  # noqa: RUF001
    for part in (mistakes.first, table, advice.locator(".options")):
        expect(part).to_be_in_viewport(ratio=1)
    page.keyboard.press("b")
    expect(table).to_contain_text("Pot 8.8 bb")
    page.keyboard.press("End")
    expect(table).to_contain_text("+1.1 bb")

    page.keyboard.press("w")
    page.get_by_label("The opponent's range").fill("QQ+")
    expect(advice).to_contain_text("Best play")
    page.reload()
    expect(advice).to_contain_text("In the review: mistake")
    page.get_by_role("button", name="Reset").click()
    page.get_by_role("button", name="Chips only").click()
    expect(advice).to_contain_text("EV, chips")
    page.get_by_role("button", name="Back to the hand").click()

    page.get_by_role("button", name="Opening the pot with 10 big blinds or fewer").first.click()
    expect(advice).to_contain_text("Opening the pot")
    link = page.get_by_role("link", name="Practise this leak").get_attribute("href")
    assert link.startswith("#/drills?source=example&kind=Opening+the+pot")
    page.get_by_role("button", name="90 of 93 graded").click()
    expect(page.get_by_role("dialog")).to_contain_text("prizes 45/27/18 USD")


def test_stored_hands_are_kept_and_names_stay_text(page, app, cli, tmp_path):
    path, summary = short_example(tmp_path)
    path.write_text(path.read_text("utf-8").replace("Bot5", NAME), "utf-8")
    cli.text("import", path, summary)
    # Another site could have written this address, so it only fills in the form.
    page.goto("/#/review?start=1&last=30&payouts=1,2")
    expect(page.get_by_label("Latest hands")).to_have_value("30")
    page.refusals += [400, 404]
    page.get_by_role("button", name="Start the review").click()
    expect(page.get_by_role("dialog")).to_contain_text("pays more")
    page.get_by_label("Payouts").fill("")
    page.get_by_role("button", name="Start the review").click()
    expect(page.get_by_label("The table")).to_contain_text(NAME)
    (job,) = app.ok("GET", "/jobs")["jobs"]
    app.delete(f"/jobs/{job['id']}")
    page.keyboard.press("j")  # as after a restart
    expect(page.get_by_text("Kept from earlier reviews")).to_be_visible()
    expect(page.get_by_role("heading", name="Hand 1077")).to_be_visible()
