"""What the benchmarks share: timing, and the table that they print."""

import os
import platform
import subprocess
import sys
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


def run_measured(command, env=None):
    """The seconds, peak megabytes and output of a command. It needs Linux or macOS."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output


def heading(*columns):
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def machine():
    print(f"{platform.platform()}, Python {platform.python_version()}, {thread_count(None)} cores")
