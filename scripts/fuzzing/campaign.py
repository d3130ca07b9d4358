"""Running one target: its seeds as they are, then changed."""

import re
import resource
import signal
import time
import traceback
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from fuzzing.target import Case, Fault, Target
from tankfold import InputError

_SECONDS, _SECONDS_A_BYTE = 1, 1e-5  # of CPU, above which an input is slow
_HANG_SECONDS = 10
_KILL_SECONDS = 300  # for a hang in compiled code, which no handler interrupts. It allows for compiling.
_GROWTH_KB = 400_000
_LONGEST_MESSAGE = 3000
_LONGEST_KEPT = 4  # times its seed
_PARTICULARS = re.compile(r"""'[^']*'|"[^"]*"|\d+""")


class _Hang(BaseException):
    """Not an Exception, so that no parser takes it for damage."""


@dataclass
class Tally:
    runs: int = 0
    accepted: int = 0
    faults: dict[str, tuple[Case, str]] = field(default_factory=dict)  # the shortest of each, and its trace


class Campaign:
    """An input that gets an outcome not seen before is kept and changed further.

    That stands in for coverage, which cannot see into the regular expressions that do most of the parsing.
    """

    def __init__(self, target: Target, path: Path, seed: int, *, is_timed: bool = True) -> None:
        self.tally, self._target, self._path, self._rng = Tally(), target, path, Random(seed)
        self._is_timed = is_timed
        self._seeds = target.seeds()
        self._kept: dict[str, tuple[bytes, bytes]] = {}

    def warm_up(self) -> None:
        """Untimed, since it may compile."""
        for seed in self._seeds[:: 1 + len(self._seeds) // 6]:
            self.attempt(seed, seed, is_timed=False)

    def step(self) -> None:
        rng = self._rng
        data = seed = rng.choice(self._seeds)
        if self._kept and not rng.randrange(3):
            data, seed = rng.choice(list(self._kept.values()))
        for _ in range(rng.choice((1, 1, 1, 2, 2, 4))):
            data = self._target.mutate(rng, data, rng.choice(self._seeds))
        outcome = self.attempt(data, seed, is_timed=self._is_timed)
        if outcome is not None and len(data) <= _LONGEST_KEPT * len(seed) + 100:
            self._kept.setdefault(_PARTICULARS.sub("", outcome)[:100], (data, seed))

    def attempt(self, data: bytes, seed: bytes, *, is_timed: bool) -> str | None:
        """The outcome, or None for a fault."""
        case = Case(data, seed, self._path)
        self._path.write_bytes(data)
        self.tally.runs += 1
        try:
            outcome = self._timed(case) if is_timed else self._outcome(case)
        except (Exception, _Hang) as error:
            kind = _kind_of(error)
            if kind not in self.tally.faults or len(data) < len(self.tally.faults[kind][0].data):
                self.tally.faults[kind] = case, "".join(traceback.format_exception(error, limit=-12))[-9000:]
            return None
        self.tally.accepted += not outcome
        return outcome

    def _outcome(self, case: Case) -> str:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", RuntimeWarning)  # NumPy's overflows
            try:
                return self._target.check(case) or ""
            except InputError as error:
                if len(str(error)) > _LONGEST_MESSAGE:
                    raise Fault("a message repeats the input at length") from error
                return str(error)

    def _timed(self, case: Case) -> str:
        """A slow input gets a second try, since the first may have loaded or compiled something."""
        signal.signal(signal.SIGVTALRM, _interrupt)
        for _ in range(2):
            start, peak = time.process_time(), _peak_kb()
            signal.setitimer(signal.ITIMER_VIRTUAL, _HANG_SECONDS)
            signal.setitimer(signal.ITIMER_PROF, _KILL_SECONDS)
            try:
                outcome = self._outcome(case)
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
                signal.setitimer(signal.ITIMER_PROF, 0)
            if _peak_kb() - peak > _GROWTH_KB:
                raise Fault("it takes too much memory")
            if time.process_time() - start < _SECONDS + _SECONDS_A_BYTE * len(case.data):
                return outcome
        raise Fault("it is slow")


def _interrupt(*_: object) -> None:
    raise _Hang


def _peak_kb() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _kind_of(error: BaseException) -> str:
    if isinstance(error, Fault):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    frame = next(
        (frame for frame in reversed(frames) if "tankfold" in Path(frame.filename).parts), frames[-1]
    )
    return f"{type(error).__name__.strip('_')} in {'/'.join(Path(frame.filename).parts[-2:])}, {frame.name}"
