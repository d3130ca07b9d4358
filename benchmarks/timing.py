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
    """The seconds, peak megabytes and output of a command. It needs Linux or macOS.

    A process starts with its parent's peak, so the command gets a small parent: this file.
    """
    done = subprocess.run([sys.executable, __file__, *command], capture_output=True, env=env, check=False)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stderr.decode(errors='replace')[-2000:]}")
    took, megabytes = map(float, done.stderr.split()[-2:])
    return took, megabytes, done.stdout


def _measure(command):
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print("", time.perf_counter() - start, megabytes, file=sys.stderr)
    return status != 0


def heading(*columns):
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def machine():
    print(f"{platform.platform()}, Python {platform.python_version()}, {thread_count(None)} cores")


if __name__ == "__main__":
    sys.exit(_measure(sys.argv[1:]))
