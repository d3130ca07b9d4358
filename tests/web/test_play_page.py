from playwright.sync_api import expect


def test_a_game_from_the_first_hand_to_its_review(page, app, cli):
    page.goto("#/play?new=1")
    page.get_by_role("button", name="Heads-up").click()
    page.get_by_role("button", name="Remove shark").click()
    page.get_by_role("button", name="Add raise").click()
    page.get_by_role("button", name="Sit down with 1 bot").click()
    expect(page.get_by_text("Your turn")).to_be_visible()
    game = app.ok("GET", "/games")["games"][0]
    path = f"/games/{game['id']}"

    page.keyboard.press("h")
    expect(page.get_by_role("region", name="Advice")).to_contain_text("Best")
    page.keyboard.press("+")
    expect(page.locator(".do-raise")).not_to_contain_text(f"{app.ok('GET', path)['spot']['min_to']:.0f}")
    page.keyboard.press("b")
    page.get_by_label("Amount").fill("999")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Amount")).to_have_value("100")
    expect(page.locator(".do-raise")).to_contain_text("Raise to 100 bb")
    page.locator(".do-call").dblclick(delay=150)
    expect(page.get_by_role("log")).to_contain_text("You call")
    page.reload()
    expect(page.get_by_text("Your turn")).to_be_visible()
    assert app.ok("GET", path)["turn"] == 1

    page.refusals.append(409)
    app.ok("POST", f"{path}/actions", {"turn": 1, "action": "fold"})
    page.keyboard.press("c")
    expect(page.get_by_role("alert")).to_contain_text("The game has moved on")
    expect(page.get_by_role("log")).to_contain_text("raise wins")
    expect(page.get_by_role("region", name="Standings")).to_contain_text("After 1 hand")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert "Dealt to You" in download.value.path().read_text("utf-8")
    page.get_by_role("button", name="Add to library").click()
    expect(page.get_by_text("Added 1 hand to the library")).to_be_visible()
    assert cli.json("stats", "--site", "arena")["hands"] == 1

    page.emulate_media(reduced_motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("n")
    expect(page.get_by_role("button", name="Skip ahead")).to_be_visible()
    expect(page.get_by_role("log")).not_to_contain_text("raises")
    page.clock.resume()
    expect(page.get_by_role("log")).to_contain_text("raises")
    expect(page.get_by_text("Your turn")).to_be_visible()
    page.keyboard.press("v")
    page.wait_for_url("**/#/review*")
    assert app.ended(app.ok("GET", "/jobs", params={"kind": "review"})["jobs"][0])["state"] == "done"
