import json
import os
import shutil

import pytest
from browsing import QUIET, Api, app_as_a_command, app_in_this_process


@pytest.fixture(scope="session")
def _server():
    with app_in_this_process(seed=1) as server:
        yield server


@pytest.fixture
def server(_server, tmp_path, monkeypatch):
    """The app in this process, with an empty home that `cli` shares."""
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))
    yield _server
    state = _server.state
    state.jobs.stop(60)
    for job in state.jobs.listed():
        state.jobs.drop(job)
    state.shelves.clear()


@pytest.fixture
def api(server):
    with Api(server.url) as client:
        yield client


@pytest.fixture(scope="session")
def _command(tmp_path_factory):
    home = tmp_path_factory.mktemp("app") / "home"
    with app_as_a_command(home, "--seed", "1") as url:
        yield url, home


@pytest.fixture
def app(_command, monkeypatch):
    """A client of `tankfold web`, whose home is emptied for each test, and which `cli` shares."""
    url, home = _command
    monkeypatch.setenv("TANKFOLD_HOME", str(home))
    with Api(url) as client:
        yield client
        for job in client.ok("GET", "/jobs")["jobs"]:
            client.ended(client.cancel(job))
            client.delete(f"/jobs/{job['id']}")
    shutil.rmtree(home, ignore_errors=True)


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright keeps an event loop running in this thread."""
    from playwright.sync_api import expect, sync_playwright

    program = os.environ.get("TANKFOLD_CHROMIUM") or shutil.which("chromium")
    if not program:
        reason = "chromium is not on the PATH, and TANKFOLD_CHROMIUM does not name it"
        (pytest.fail if os.environ.get("TANKFOLD_REQUIRE_CORPUS") else pytest.skip)(reason)
    expect.set_options(timeout=120_000)  # a first use may compile
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, app):
    """The test fails on a console error, or a request beyond the app.

    Chromium logs each refused request as an error, so a test that means to cause one lists its status in
    `page.refusals`.
    """
    context = browser.new_context(
        base_url=app.url, viewport={"width": 1280, "height": 900}, reduced_motion="reduce"
    )
    context.set_default_timeout(120_000)
    page, faults = context.new_page(), []
    page.refusals = []

    def on_console(message):
        if message.type == "error" and not any(f"status of {n}" in message.text for n in page.refusals):
            faults.append(f"{message.text} {message.location['url']}")

    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda r: r.url.removeprefix("blob:").startswith(app.url) or faults.append(r.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def flop_frame(corpus):
    """A screenshot of the hero's turn on the flop, and its blinds."""
    for file in sorted((corpus / "screenshots/pokerth").glob("*.json")):
        label = json.loads(file.read_text("utf-8"))
        if label["street"] == "flop" and label["hero_to_act"]:
            return file.with_suffix(".png"), f"{label['small_blind']}/{label['big_blind']}"
    pytest.fail("the corpus has no such frame")
