"""Feed damaged input to the parsers, and save each distinct fault. For Linux.

python scripts/fuzz.py all --seconds 120 --out faults
python scripts/fuzz.py ohh --replay faults/ohh-1.input

The seeds are in tests/data, and in TANKFOLD_CORPUS if that is set. The exit status is 1 if there is a fault.
"""

import argparse
import logging
import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from fuzzing import TARGETS
from fuzzing.campaign import Campaign, Tally
from fuzzing.target import Case

_ADDRESS_SPACE = 4 * 2**30


def fuzz(name: str, path: Path, options: argparse.Namespace) -> Tally:
    resource.setrlimit(resource.RLIMIT_AS, (_ADDRESS_SPACE, resource.getrlimit(resource.RLIMIT_AS)[1]))
    campaign = Campaign(TARGETS[name], path, options.seed)
    campaign.warm_up()
    if options.replay:
        data, seed = (options.replay.with_suffix(suffix).read_bytes() for suffix in (".input", ".seed"))
        campaign.attempt(data, seed, is_timed=True)
        return campaign.tally
    end = time.process_time() + options.seconds
    while time.process_time() < end:
        campaign.step()
    return campaign.tally


def in_a_process(name: str, options: argparse.Namespace) -> Tally:
    """So that a crash in compiled code is one more fault, and each target's memory is its own."""
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, get_context("fork")) as pool:
        os.environ["TANKFOLD_HOME"], path = scratch, Path(scratch, "input")
        try:
            return pool.submit(fuzz, name, path, options).result()
        except BrokenProcessPool:
            last = path.read_bytes()
            return Tally(faults={"the process died": (Case(last, last, path), "")})


def report(name: str, tally: Tally, folder: Path) -> None:
    print(f"{name:18}{tally.runs:>10,} runs{tally.accepted:>10,} accepted{len(tally.faults):>4} faults")
    for kind, (case, trace) in tally.faults.items():
        folder.mkdir(parents=True, exist_ok=True)
        stem = folder / f"{name}-{1 + len(list(folder.glob(f'{name}-[0-9]*.input')))}"
        stem.with_suffix(".input").write_bytes(case.data)
        stem.with_suffix(".seed").write_bytes(case.seed)
        stem.with_suffix(".txt").write_text(f"{kind}\n\n{trace}", "utf-8", "backslashreplace")
        print(f"    {stem}.input: {kind!a}")
    sys.stdout.flush()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="+", choices=["all", *TARGETS], metavar="TARGET", help="%(choices)s")
    parser.add_argument("--seconds", type=float, default=10, help="of CPU, for each target")
    parser.add_argument("--seed", type=int, default=0, help="another gives other inputs")
    parser.add_argument("--out", type=Path, default=Path("faults"), help="the folder for failing inputs")
    parser.add_argument("--replay", type=Path, help="try only this saved input")
    options = parser.parse_args()
    logging.disable()
    faults = 0
    for name in TARGETS if "all" in options.targets else options.targets:
        tally = in_a_process(name, options)
        report(name, tally, options.out)
        faults += len(tally.faults)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
