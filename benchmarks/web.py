"""How long the app's pages and routes take with many stored hands.

python benchmarks/web.py [--hands N] [--store PATH]

The store is that of benchmarks/store.py, whose hero is in every hand. One that exists at PATH is reused.
A page has loaded when nothing on it says that it is loading. A first load has an empty browser cache and a
server that has not shown the page yet. The peer is `tankfold stats`, which gives the
library's figures without its graph.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from simulated import cash_texts, tournament_texts
from store import PLAYS, TANKFOLD, write_hands
from timing import best_seconds, heading, machine, row, seconds

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import QUIET, Api, app_as_a_command

ROUNDS = 5
FURTHER_PAGES = ("library/players", "library?game=tournament&depth=0-20&by=month")
ROUTES = (
    *("/status", "/library", "/stats?player=Hero&mine=true&by=position"),
    *("/winnings?player=Hero&mine=true", "/players", "/players?search=player12"),
)
SOLVE = {
    "oop_range": "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,ATo+,KJo+",
    "ip_range": "22+,A2s+,K7s+,Q8s+,J8s+,97s+,A9o+,KTo+",
    "board": "Td9d6h",
    "pot": 200,
    "stack": 900,
    "target": 0.001,
}
# The time at which the page last became ready, once it has stayed so: one answer may lead to another request.
SETTLED = """() => new Promise((done) => {
  let since = null;
  const timer = setInterval(() => {
    const ready = document.querySelector("main > *") && !document.querySelector(".loading, [aria-busy=true]");
    since = ready ? (since ?? performance.now()) : null;
    if (ready && performance.now() - since > 200) done(since / 1000, clearInterval(timer));
  }, 5);
})"""


def make_store(db, hands):
    plays = min(PLAYS, max(1, hands // 20))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "hands.txt")
        write_hands(path, hands, cash_texts(plays) + tournament_texts(plays))
        subprocess.run([*TANKFOLD, "import", path, "--db", db], check=True, stdout=sys.stderr)


def load_seconds(page, url):
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    took = page.evaluate(SETTLED)
    if problems := page.get_by_role("alert").all_inner_texts():
        raise SystemExit(f"{url}: {problems[0]}")
    return took


def time_pages(api, peer):
    names = re.findall(r'\{ name: "(\w+)"', api.get(f"{api.static}pages/index.js").text)
    program = os.environ.get("TANKFOLD_CHROMIUM") or shutil.which("chromium")
    heading("Page", "First load", f"Later loads, median of {ROUNDS}", "Later, of the peer's time")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        for name in (*names, *FURTHER_PAGES):
            with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
                page = context.new_page()
                first, *later = (load_seconds(page, f"{api.url}#/{name}") for _ in range(1 + ROUNDS))
            row(f"`#/{name}`", f"{first:.2f} s", f"{median(later):.2f} s", f"{median(later) / peer:.2f}x")
        browser.close()


def latencies(api, route):
    took = [1000 * seconds(partial(api.ok, "GET", route)) for _ in range(ROUNDS)]
    return f"{median(took):,.0f} ms", f"{max(took):,.0f} ms"


def latencies_during_a_solve(api, route):
    job = api.ok("POST", "/solve", SOLVE)
    while not (job := api.ok("GET", f"/jobs/{job['id']}"))["done"] and job["state"] in ("queued", "running"):
        time.sleep(0.1)
    cells = latencies(api, route)
    if (job := api.cancel(job))["state"] != "cancelling":
        raise SystemExit(f"the solve did not last: {json.dumps(job)}")
    api.ended(job)
    return cells


def time_routes(api):
    idle = [latencies(api, route) for route in ROUTES]
    heading("Route", f"Idle, median of {ROUNDS}", "Slowest", "During a solve", "Slowest")
    for route, cells in zip(ROUTES, idle, strict=True):
        row(f"`{route}`", *cells, *latencies_during_a_solve(api, route))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--store", type=Path)
    options = parser.parse_args()
    machine()
    with tempfile.TemporaryDirectory() as home:
        db = options.store or Path(home, "hands.sqlite")
        if not db.exists():
            make_store(db, options.hands)
        command = [*TANKFOLD, "stats", "Hero", "--mine", "--by", "position", "--db", db]
        peer = best_seconds(lambda: subprocess.run(command, capture_output=True, check=True), 3)
        with app_as_a_command(home, "--db", db) as url, Api(url) as api:
            print(f"\n`tankfold stats Hero --mine --by position` takes {peer:.2f} s.")
            time.sleep(5)  # the server's warm-up
            time_pages(api, peer)
            time_routes(api)
            print(f"\nThe store has {api.ok('GET', '/library')['hands']:,} hands.")
