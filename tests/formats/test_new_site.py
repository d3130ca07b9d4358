"""A site takes one new file and one line."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from logs import edited

from tankfold.formats import sites

LINE = '    "acme": Site("acme", "acme|roadrunner", "Europe/Paris", is_anonymous=True),\n'
HAND = """Acme deal 7 at 2024-03-09 21:15, blinds 5/10, button 1
Button sits 1 900
Blind sits 2 1100
Button small-blind 5
Blind big-blind 10
Button holds AhKd
Button raise 25
Blind call 20
Board Ks7h2d
Blind check
Button bet 40
Blind fold
Button wins 60
"""
# The folder comes before the package's own, as if its two files were there.
PROGRAM = """
import json, sys
import tankfold as tf, tankfold.formats
tankfold.formats.__path__.insert(0, "added")

history = tf.read_hands("hands.txt")
tf.write_hands(history.hands[1:], "hands.ohh", to="ohh")
imports = [tf.import_hands(file, db="store.sqlite") for file in ("hands.txt", "hands.ohh")]
stats = tf.stats("Hero", where=tf.Filter(site="Roadrunner Poker"), db="store.sqlite")
(hero,) = stats.players
json.dump({
    "read": [(hand.site, hand.net) for hand in history.hands[1:]],
    "skipped": [(item.id, item.line, item.rule) for item in history.skipped],
    "imported": [(done.added, done.duplicates) for done in imports],
    "hero": (hero.site, hero.name, stats.hands),
}, sys.stdout)
"""


def test_a_new_site_is_read_checked_stored_and_exported(data, tmp_path):
    (added := tmp_path / "added").mkdir()
    shutil.copy(Path(__file__).with_name("new_site.py"), added / "acme.py")
    listed = edited(Path(sites.__file__).read_text("utf-8"), ("SITES = {\n", "SITES = {\n" + LINE))
    (added / "sites.py").write_text(listed, "utf-8")
    other = (data / "formats" / "888" / "cash.txt").read_text("utf-8")
    wrong = edited(HAND, ("deal 7", "deal 8"), ("wins 60", "wins 61"))
    (tmp_path / "hands.txt").write_text(other + HAND + wrong, "utf-16")

    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "read": [["acme", [30, -30]]],
        "skipped": [["8", (other + HAND + wrong).count("\n"), "money"]],
        "imported": [[2, 0], [0, 1]],
        "hero": ["acme", "Hero", 1],
    }
    exported = json.loads((tmp_path / "hands.ohh").read_bytes())["ohh"]
    assert (exported["start_date_utc"], exported["flags"]) == ("2024-03-09T20:15:00Z", ["Anonymous"])
