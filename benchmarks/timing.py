"""What the benchmarks share: timing, and the table that they print."""

import platform
import time

from tankfold.base.blocks import thread_count


def best_seconds(work, rounds=5):
    """The quickest of several runs, after one that compiles and warms the caches."""
    work()
    return min(seconds(work) for _ in range(rounds))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def heading(*columns):
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def machine():
    print(f"{platform.platform()}, Python {platform.python_version()}, {thread_count(None)} cores")
