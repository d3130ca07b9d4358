"""Take the README's picture: the Review page on the bundled example.

python scripts/screenshot.py

It needs Playwright, and `chromium` on the PATH or named by TANKFOLD_CHROMIUM.
"""

import os
import shutil
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tankfold.web.server import opened

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "review-page.png"


def capture(url: str) -> bytes:
    program = os.environ.get("TANKFOLD_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.goto(f"{url}#/review?example=1")
        page.locator(".review-ranges").wait_for(timeout=300_000)  # a first use compiles
        page.get_by_role("region", name="Mistakes").get_by_role("button").nth(1).click()  # a fuller table
        page.locator(".seat").nth(2).wait_for()
        page.locator(".activity a").wait_for(state="detached")
        page.mouse.move(0, 0)
        return page.screenshot(animations="disabled")


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ["TANKFOLD_HOME"] = home
        with opened("127.0.0.1", 0) as server:
            thread = threading.Thread(target=server.run)
            thread.start()
            try:
                picture = capture(server.url)
            finally:
                server.stop()
                thread.join()
    PICTURE.parent.mkdir(exist_ok=True)
    PICTURE.write_bytes(picture)


if __name__ == "__main__":
    main()
