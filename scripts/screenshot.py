"""Take the README's picture: the Review page on the bundled example.

python scripts/screenshot.py

It needs Playwright and Pillow, and `chromium` on the PATH or named by TANKFOLD_CHROMIUM.
"""

import io
import os
import shutil
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tankfold.web.server import opened

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "review-page.png"
EXACT_COLOURS = 128


def capture(url: str) -> bytes:
    program = os.environ.get("TANKFOLD_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.goto(f"{url}#/review?example=1")
        page.locator(".review-ranges").wait_for(timeout=300_000)  # a first use compiles
        page.get_by_role("region", name="Mistakes").get_by_role("button").nth(1).click()  # a fuller table
        page.locator(".seat").nth(2).wait_for()
        page.locator(".activity a").wait_for(state="detached")
        page.mouse.move(0, 0)
        return page.screenshot(animations="disabled")


def smaller(picture: bytes) -> Image.Image:
    """In 256 colours. The commonest stay exact, since Pillow's own palettes tint the flat areas."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    pixels = np.array(image, int).reshape(-1, 3)
    colours, places, counts = np.unique(pixels, axis=0, return_inverse=True, return_counts=True)
    spread = image.quantize(256 - EXACT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = np.vstack([colours[np.argsort(counts)[-EXACT_COLOURS:]], np.reshape(spread, (-1, 3))])
    nearest = ((colours[:, None] - palette) ** 2).sum(2).argmin(1)
    small = Image.fromarray(nearest[places].reshape(image.height, image.width).astype(np.uint8))
    small.putpalette(palette.ravel().tolist())
    return small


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
    smaller(picture).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
