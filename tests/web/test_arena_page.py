from playwright.sync_api import expect


def test_a_match_and_a_series(page, app):
    page.goto("#/arena")
    page.get_by_role("button", name="Remove shark").click()
    page.get_by_label("Hands", exact=True).fill("4000")
    page.get_by_role("button", name="Run with 2 bots").click()
    result = page.get_by_role("region", name="Result")
    expect(result).to_contain_text("4,000 hands")
    (job,) = app.ok("GET", "/jobs")["jobs"]
    simple = app.ok("GET", f"/jobs/{job['id']}")["result"]["results"][0]
    page.reload()
    expect(result.get_by_role("row", name="simple")).to_contain_text(f"{simple['bb_per_100']:+.1f}")
    expect(result).to_contain_text("simple beats random, beyond chance")
    expect(result).not_to_contain_text("earlier settings")

    page.get_by_role("button", name="Sit&Go series").click()
    expect(result).to_contain_text("From earlier settings")
    page.get_by_label("Tournaments").fill("2")
    page.keyboard.press("Control+Enter")
    expect(result).to_contain_text("The differences could be chance")
    expect(page.get_by_role("region", name="Finishing places")).to_contain_text("2nd")
