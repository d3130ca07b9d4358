import json

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def panel(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_equity_and_push_fold(page):
    page.goto("#/solvers/equity")
    panel(page, "Player 1").get_by_label("Hand or range").fill("AhAd")
    button(panel(page, "Player 2"), "Clear").click()
    expect(panel(page, "Player 2")).to_contain_text("0 combinations")
    panel(page, "Player 2").locator("[data-hand=KK]").click()
    expect(panel(page, "Player 2").get_by_label("Hand or range")).to_have_value("KK")
    page.get_by_label("Board", exact=True).fill("2c3d7h8s")
    button(page, "Calculate").click()
    expect(panel(page, "Equity")).to_contain_text("95.45%")  # all but two kings of 44 cards
    page.get_by_label("Dead cards").fill("Ks")
    expect(panel(page, "Equity")).to_contain_text("earlier inputs")

    page.get_by_role("link", name="Push/fold and ICM").click()
    page.get_by_label("Stacks").fill("2000 2000")
    expect(panel(page, "ICM").get_by_role("cell", name="40.00")).to_have_count(2)
    button(page, "Solve").click()
    page.get_by_role("link", name="BB", exact=True).click()
    expect(page.get_by_role("heading", name="BB: ")).to_be_visible()
    button(page, "Fix this range").click()
    page.get_by_label("Goes all-in with").fill("AA")
    button(page, "Fix and solve again").click()
    expect(page.get_by_role("cell", name="Fixed 0.5%")).to_be_visible()
    expect(panel(page, "Seats")).to_contain_text("100.0%")


def test_a_spot_is_opened_solved_walked_locked_and_saved(page, app, cli):
    name = "<img src=x onerror=alert(1)>"
    spot = {
        "name": name,
        "oop_range": "AA,33",
        "ip_range": "KK",
        "board": "Qs9h7d5c",
        "pot": 100,
        "stack": 100,
    }
    spot["tree"] = {"turn": {}, "river": {"oop": {"bet_pct": [100]}}}
    page.goto("#/solvers/postflop")
    file = {"name": "spot.json", "mimeType": "application/json", "buffer": json.dumps(spot).encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    expect(page.get_by_text("Needs about")).to_be_visible()
    button(page, "Solve").click()
    button(panel(page, "OOP to act"), "Check 100.0%").click()
    button(panel(page, "IP to act"), "Check 100.0%").click()
    button(page, "2 of spades").click()
    page.get_by_role("button", name="Bet 100, all-in").click()
    expect(panel(page, "IP with KK").get_by_role("row")).to_have_count(7)

    page.reload()
    button(page, "Lock").click()
    page.locator("[data-hand=KK]").click()
    page.get_by_label("Fold, %").fill("100")
    page.get_by_label("Whichever cards").check()
    button(page, "Lock 1 hand").click()
    expect(page.get_by_text("The locks have changed")).to_be_visible()
    button(page, "Solve again").click()
    expect(button(page, "Fold 100.0%")).to_be_visible()
    expect(panel(page, "IP to act")).to_contain_text("Locked")

    button(page, "Set-up").click()
    with page.expect_download() as download:
        button(page, "Save the spot").click()
    lock = {"line": "check, check, *, bet 100", "strategy": {"fold": "KK"}}
    assert json.loads(download.value.path().read_text("utf-8")) == spot | {"version": 1, "locks": [lock]}
    assert cli.json("solve", download.value.path())["ev"][0] > 99
    button(page, "Remove this lock").click()
    page.get_by_label("River: Bets").fill("half")
    expect(page.get_by_role("alert")).to_contain_text("River bets: 'half' is not a size")
    expect(button(page, "Solve again")).to_be_disabled()
    expect(panel(page, "Locks")).to_contain_text("None yet")

    def folds_after(line, hand, earlier):
        locks = [{"line": at, "strategy": {"fold": hands}} for at, hands in earlier]
        code = f"async (given) => (await import('{app.static}pages/solvers/locks.js')).withLock(...given)"
        merged = page.evaluate(code, [locks, line, [hand], {"fold": 1}])
        return [(lock["line"], lock["strategy"]["fold"]) for lock in merged]

    assert folds_after("2s", "44", [("*", "22")]) == [("*", "22"), ("2s", "44,22")]
    overlapping = [("3s", "99"), ("*", "22"), ("2s", "66")]  # the first is overridden
    assert folds_after("*", "44", overlapping) == [("*", "44,22"), ("2s", "66,44")]
