"""Mining: the report's time, its growth with the corpus, and itemsets beside mlxtend.

python benchmarks/mining.py MONTH.tgz [--scale 10] [--scale 100]

MONTH is a month of the IRC Poker Database. A corpus N times as large is N copies with other timestamps, so
that no hand repeats. Memory is the peak of the sum over all processes.
"""

import argparse
import io
import json
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
from mlxtend.frequent_patterns import apriori
from timing import best_seconds, heading, machine, row

from tankfold.game.action import STREETS
from tankfold.mining.attributes import paper_sets
from tankfold.mining.columns import ACTIONS
from tankfold.mining.itemsets import mine
from tankfold.mining.table import open_table

SUPPORT = 0.001
SHIFT = 3_000_000  # seconds, more than a month
STAMP = re.compile(rb"(?<!\S)([0-9]{3,4})(?=[0-9]{6}\s)")


def members(month):
    with tarfile.open(month) as archive:
        return {info.name: archive.extractfile(info).read() for info in archive if info.isfile()}


def write_copies(files, copies, folder):
    folder.mkdir()
    pieces = {name: STAMP.split(data) for name, data in files.items()}
    millions = {stamp for parts in pieces.values() for stamp in parts[1::2]}
    for copy in range(copies):
        later = {stamp: b"%d" % (int(stamp) + copy * SHIFT // 10**6) for stamp in millions}
        with tarfile.open(folder / f"holdem.{copy:03}.tgz", "w:gz", compresslevel=1) as archive:
            for name, parts in pieces.items():
                data = b"".join(later[part] if at % 2 else part for at, part in enumerate(parts))
                info = tarfile.TarInfo(name)
                info.size = len(data)
                archive.addfile(info, io.BytesIO(data))


def run(*arguments):
    """The seconds from start to exit, the peak megabytes, and the JSON document."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "tankfold", "mine", *map(str, arguments), "--json"]
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(True)]))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.5)
        if process.returncode:
            raise SystemExit(f"{command} failed")
        output.seek(0)
        return time.perf_counter() - start, peak / 1e6, json.load(output)


def report(label, path, scratch, copies=1):
    seconds, peak, found = run("report", path, "--html", scratch / "report.html")
    assert not found["repeats"]
    cells = f"{seconds:.1f}", f"{seconds / copies:.1f}", f"{peak:,.0f}"
    row(label, f"{found['hands']:,}", f"{found['rows']:,}", *cells)


def check_counts(files, table):
    """Against the letters in the players' files, which is right where no hand is dropped."""
    lines = (line.split() for name, data in files.items() if "pdb." in name for line in data.splitlines())
    letters = Counter((at, chr(letter)) for cells in lines for at in range(4) for letter in cells[4 + at])
    found = run("actions", table)[2]
    codes = list(zip(ACTIONS, "fkcbr", strict=True))
    expected = {
        street: {word: letters[at, code] for word, code in codes} for at, street in enumerate(STREETS)
    }
    print(
        f"\nDropped {found['dropped']}; the counts equal the files' letters: {found['actions'] == expected}"
    )


def attribute_frame(table, chosen):
    items = table.connection.sql(f"FROM ({chosen.query}) WHERE items NOTNULL").fetchnumpy()["items"]
    return pd.DataFrame({at + 1: items >> at & 1 > 0 for at in range(len(chosen.attributes))})


def compare_itemsets(table, name, chosen):
    """Both start from the Parquet file, on one thread."""

    def ours():
        return mine(table, chosen, support=SUPPORT)

    def theirs():
        return apriori(attribute_frame(table, chosen), SUPPORT, use_colnames=True)

    found = ours()
    counts = {tuple(sorted(itemset)): round(share * found.rows) for share, itemset in theirs().to_numpy()}
    assert counts == {itemset.items: itemset.rows for itemset in found.itemsets}
    own, peer = best_seconds(ours, 2), best_seconds(theirs, 2)
    row(name, f"{found.rows:,}", len(counts), f"{own:.3f} s", f"{peer:.3f} s", f"{peer / own:.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("month", type=Path)
    parser.add_argument("--scale", type=int, action="append", default=[], help="also so many times the data")
    options = parser.parse_args()
    machine()
    with tempfile.TemporaryDirectory() as folder:
        scratch, files = Path(folder), members(options.month)
        run("prepare", options.month, "--out", scratch / "month.parquet")  # also compiles, on first use
        heading("Report", "Hands", "Actions", "Seconds", "Seconds a month", "Peak MB")
        report("From a prepared table", scratch / "month.parquet", scratch)
        report("1x", options.month, scratch)
        for scale in options.scale:
            write_copies(files, scale, scratch / f"{scale}x")
            report(f"{scale}x", scratch / f"{scale}x", scratch, scale)
        check_counts(files, scratch / "month.parquet")
        heading(f"Itemsets at a support of {SUPPORT:.1%}", "Rows", "Itemsets", "Tankfold", "mlxtend", "Ratio")
        with open_table([scratch / "month.parquet"], threads=1) as table:
            for name, chosen in paper_sets().items():
                compare_itemsets(table, name, chosen)
