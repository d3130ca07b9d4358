"""Hand histories: a target for each format, for archives, and for what is done with a hand afterwards."""

import bz2
import gzip
import io
import lzma
import re
import sqlite3
import tarfile
import zipfile
from collections import defaultdict
from contextlib import closing
from functools import cache, lru_cache, partial

import tankfold as tf
from fuzzing.mutation import mutate_bytes, mutate_database, zipped
from fuzzing.target import DATA, Case, Target, corpus, own, require, require_finite
from tankfold.formats.reading import FORMATS, Entry, Item, Skipped, cut_sources, read_entry, scan
from tankfold.formats.sources import sources_in
from tankfold.formats.text import decode_text
from tankfold.formats.writing import format_hand

_SEED_BYTES = 4000  # of a long file
_JUDGED_TOGETHER = ("acpc", "irc")  # whose stakes are worked out from all the hands


@lru_cache(2000)
def _read(data: bytes) -> list[tuple[Entry | Skipped, Item]]:
    entries = cut_sources(sources_in(io.BytesIO(data), len(data), "input"))  # as the runner names the file
    return [(entry, read_entry(entry)) for entry in entries]


@cache
def _logs() -> dict[str, list[bytes]]:
    """By format: each sample, and some of them joined so that a hand has neighbours."""
    logs = defaultdict(list)
    for path in own("formats/**/*", "cases/*-*", "rules/*.phh") + corpus("hands/*/**/*"):
        with path.open("rb") as stream:
            data = decode_text(stream.read(_SEED_BYTES)).encode(errors="replace").rstrip() + b"\n\n"
        if formats := [entry.format for entry, item in _read(data) if not isinstance(item, Skipped)]:
            logs[formats[0]].append(data)
    return {
        name: [*seeds, *(b"".join(seeds[at : at + 2]) for at in range(0, len(seeds) - 1, 2))]
        for name, seeds in logs.items()
    }


def _logs_of(name: str) -> list[bytes]:
    return _logs()[name]


def _some_of_each() -> list[bytes]:
    return [seed for seeds in _logs().values() for seed in seeds[:12]]


def _check_log(case: Case) -> str:
    items = list(scan([case.path]))
    require(items, "nothing is read, and nothing is reported")
    known = [item for _, item in _read(case.seed)]
    for item in items:
        if isinstance(item, Skipped):
            require(len(item.reason) < 2000, "a reason repeats the input at length", item.reason[:200])
        elif item not in known or case.data == case.seed:
            require_finite(item)
            if isinstance(item, tf.Hand):
                _check_hand(item)
    if any(isinstance(item, tf.Hand) and item not in known for item in items):
        tf.audit(case.path)
    _check_neighbours(case, items)
    return next((item.reason for item in items if isinstance(item, Skipped) and item not in known), "")


def _check_hand(hand: tf.Hand) -> None:
    sold = sum(chips - forfeited for _, chips, forfeited in hand.cash_outs)
    require(sum(hand.net) + hand.rake == hand.setup.bonus + sold, "the money does not add up", hand)
    require(hand.rake >= 0, "the rake is negative", hand)
    lost_more = any(net < -stack for net, stack in zip(hand.net, hand.setup.stacks, strict=True))
    require(not lost_more, "a player loses more than the stack", hand)
    for to in ("phh", "ohh", "pokerstars"):
        try:
            format_hand(hand, to=to)  # which reads it back
        except tf.InputError as error:
            reason = re.sub(r"""'.*?'|".*?"|\d+""", "_", str(error))
            has_odd_currency = not re.fullmatch("|[A-Z]{2,3}", hand.currency)
            # These are stated as gaps in docs/formats.md.
            is_stated = to == "pokerstars" or "the limit" in reason or (to == "ohh" and has_odd_currency)
            require(is_stated, reason, error)


def _check_neighbours(case: Case, items: list[Item]) -> None:
    """Damage to one line may cost the hand that the line belongs to, and must be reported if it does."""
    before, after = case.seed.splitlines(), case.data.splitlines()
    at = next((at for at, line in enumerate(before) if [line] != after[at : at + 1]), len(before))
    if b"\0" in case.seed or before[at + 1 :] not in (after[at + 1 :], after[at:]):
        return
    hands = [entry for entry, item in _read(case.seed) if isinstance(item, tf.Hand)]
    if any(entry.format == "pokerth" for entry in hands):  # we make that text, and never without a first line
        return
    hit = [entry for entry in hands if at + 1 in dict(entry.block.lines)]
    lost = len(hands) - sum(isinstance(item, tf.Hand) for item in items)
    if len(hit) == 1 and hit[0].format not in _JUDGED_TOGETHER:
        # A hand without its first line passes for the end of the one before, as can another site's.
        is_unclear = hit[0].block.line == at + 1 or len({entry.format for entry in hands}) > 1
        is_unclear |= hit[0].format == "pokernow" and before[at][-15:] != b"".join(after[at : at + 1])[-15:]
        require(lost <= 1 + is_unclear, "a damaged hand costs another", f"line {at + 1}")
    if lost > sum(len(dict(entry.block.lines)) == 1 for entry in hit):  # a hand of one line may be gone
        usual = [item for _, item in _read(case.seed)]
        require(_reports(items) != _reports(usual), "a hand vanishes unreported", f"line {at + 1}")


def _reports(items: list[Item]) -> list[tuple[str, str]]:
    return [(item.id, item.reason) for item in items if isinstance(item, Skipped)]


def _check_study(case: Case) -> None:
    """What `import`, `stats` and `review` do with a file, if the damage changed what is read."""
    history, known = tf.read_hands(case.path), [item for _, item in _read(case.seed)]
    if case.data != case.seed and all(item in known for item in history.hands + history.summaries):
        return
    db = case.path.with_name("hands.sqlite")
    db.unlink(missing_ok=True)
    tf.import_hands(case.path, db=db, threads=1)
    require_finite(tf.stats(db=db))
    require_finite(tf.review(case.path, advisor="chart", threads=1))


def _databases() -> list[bytes]:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((DATA / "pokerth.sql").read_text("utf-8"))
        return [database.serialize()]


def _archives() -> list[bytes]:
    members = {f"a/{path.name}": path.read_bytes() for path in own("formats/888/*")}
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
    zips = [zipped(members, method) for method in methods]
    tars = [_tarred(members, form) for form in (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT)]
    packed = [pack(tars[0]) for pack in (partial(gzip.compress, mtime=0), bz2.compress, lzma.compress)]
    return [
        *zips,
        *tars,
        *packed,
        zipped({"in.zip": zips[1]}),
        _tarred({"in.zip": zips[0]}, tarfile.GNU_FORMAT),
    ]


def _tarred(members: dict[str, bytes], form: int) -> bytes:
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w", format=form) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name if form == tarfile.USTAR_FORMAT else "long/" * 20 + name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return stream.getvalue().rstrip(b"\0") + bytes(1536)


def _check_archive(case: Case) -> str:
    outcome, items = _check_log(case), list(scan([case.path]))
    # A member that is renamed to a hidden file is passed over, and a tar without its first header is text.
    is_excused = b"/." in case.data or (
        len(case.data) < len(case.seed) and case.data[:512] != case.seed[:512]
    )
    is_whole = is_excused or len(items) >= len(_read(case.seed))
    require(is_whole or any(isinstance(item, Skipped) for item in items), "a member vanishes unreported")
    return outcome


TARGETS = {name: Target(partial(_logs_of, name), _check_log) for name in FORMATS} | {
    "joined": Target(lambda: list(map(bytes.__add__, _some_of_each(), _some_of_each()[::-1])), _check_log),
    "pokerth-database": Target(_databases, _check_log, mutate_database),
    "archives": Target(_archives, _check_archive, mutate_bytes),
    "study": Target(_some_of_each, _check_study),
}
