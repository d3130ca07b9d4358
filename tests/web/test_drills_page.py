from playwright.sync_api import expect


def test_from_an_empty_store_to_the_examples_mistakes(page, app):
    play, feedback = page.get_by_role("group", name="Your play"), page.get_by_role("region", name="Feedback")
    page.goto("#/drills")
    page.get_by_label("Players").select_option("2")
    expect(page.get_by_text("2 players")).to_be_visible()
    expect(play).to_be_focused()
    page.keyboard.press("f")
    expect(feedback).to_contain_text("On average")

    page.get_by_role("link", name="Your mistakes").click()
    page.get_by_role("button", name="Practise the example's mistakes").click()
    play.get_by_role("button", name="Fold").click()
    expect(feedback).to_contain_text("Wrong: lost 1.34 USD in prize money; better: call 3,965.")
    expect(page.get_by_role("group", name="Totals")).to_contain_text("of 2 answers")
    page.reload()
    expect(feedback).to_contain_text("Played in hand 1077: fold.")
    expect(page.get_by_role("region", name="Ranges")).to_contain_text("SB went in")
    page.keyboard.press("Enter")
    play.get_by_role("button", name="All-in 8,155").click()
    expect(feedback).to_contain_text("This spot comes back in 1 day.")
    expect(page.get_by_role("group", name="Totals")).to_contain_text("of 3 answers")
    assert app.ok("GET", "/drills")["sources"]["mistakes"]["spots"] == 0

    feedback.get_by_role("button", name="Next").click()
    expect(feedback).to_be_hidden()
    question = page.locator(".drills-question")
    skipped = question.inner_text()
    page.get_by_role("button", name="Skip").click()
    expect(question).not_to_have_text(skipped, use_inner_text=True)
    page.get_by_role("button", name="Reset progress").click()
    page.get_by_role("button", name="Reset", exact=True).click()
    expect(page.get_by_role("group", name="Totals")).to_contain_text("of 0 answers")
