"""One change to an input, made at the level of its words, values, lines or members."""

import io
import re
import sqlite3
import struct
import warnings
import zipfile
from contextlib import closing, suppress
from random import Random

import numpy as np

_NUMBERS = (
    *(
        "0",
        "1",
        "2",
        "11",
        "-1",
        "-0",
        "00",
        "0.5",
        "0.001",
        "1.005",
        "1,5",
        "1,000",
        "1.",
        ".",
        "255",
        "9999",
    ),
    *(str(number) for number in (2**31, 10**12 - 1, 10**12 + 1, 2**63, 10**30, 10**400)),
    *("9" * 5000, "0." + "0" * 400 + "1", "1e9", "1e308", "1e999", "1e-320", "1e99999999", "1e-99999999"),
    *("nan", "NaN", "inf", "Infinity", "-Infinity", "1_0", "0x10", "\u00b2", "\u0663", "\uff11", ""),
)
_VALUES = (
    *("null", "true", "false", '""', '"x"', '"\\u0000"', '"\\ud800"', '"a\\nb"', "[]", "{}", "[[]]", "[{}]"),
    *("[null]", '[""]', "[0, 0]", "[-1, 1e999]", "2020-01-01", "00:00:00", "[" * 3000 + "]" * 3000),
    *("[" * 400 + "]" * 400, '{"a":' * 400 + "0" + "}" * 400),
)
_MARKS = (
    *" \t\n\r\0\x1b\x1c\x7f\\\"'#$%&*+,-./:;<=>?@[](){}|~",
    *"\x85\xa0\xdf\u0130\u017f\u212a\u2028\u202e\ufeff\u20ac\u2660\U0001f0a1",
    *("  ", ": ", "[/x]", "{0}", "%s", "%ff", "&#0;", "\udcff"),
)
_FLOATS = (np.nan, np.inf, -np.inf, -1.0, 0.0, 6e4, 3e38, 1e308, 5e-324)
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_WORD = re.compile(r"[^\W\d]\w*")
_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_VALUE = re.compile(r'"[^"\n]{0,99}"(?!:)|\[[^\[\]]{0,400}\]|\{[^{}]{0,400}\}|true|false|[0-9.]+')
_LONGEST = 200_000  # characters, beyond which nothing is repeated


def mutate_text(rng: Random, data: bytes, other: bytes) -> bytes:
    text, donor = (part.decode(errors="surrogateescape") or " " for part in (data, other))
    edits = (_number, _value, _word, _mark, _line, _rename, _pump, _cut)
    (edit,) = rng.choices(edits, (6, 3, 4, 4, 4, 3, len(text) < _LONGEST, 1))
    return edit(rng, text, donor).encode(errors="surrogateescape")


def _pick(rng: Random, pattern: re.Pattern[str], text: str) -> tuple[int, int]:
    found = pattern.search(text, rng.randrange(len(text))) or pattern.search(text)
    return found.span() if found else (0, 0)


def _borrow(rng: Random, pattern: re.Pattern[str], text: str) -> str:
    return text[slice(*_pick(rng, pattern, text))]


def _number(rng: Random, text: str, donor: str) -> str:
    start, end = _pick(rng, _NUMBER, text)
    near = [str(rng.randrange(12)), _borrow(rng, _NUMBER, text), _borrow(rng, _NUMBER, donor)]
    new = rng.choice([*rng.sample(_NUMBERS, 2), *near])
    return text[:start] + new + text[end:]


def _value(rng: Random, text: str, donor: str) -> str:
    start, end = _pick(rng, _VALUE, text)
    return text[:start] + rng.choice([*rng.sample(_VALUES, 2), _borrow(rng, _VALUE, donor)]) + text[end:]


def _word(rng: Random, text: str, donor: str) -> str:
    start, end = _pick(rng, _WORD, text)
    new = rng.choice([_borrow(rng, _WORD, text), _borrow(rng, _WORD, donor), text[start:end].swapcase(), ""])
    return text[:start] + new + text[end:]


def _mark(rng: Random, text: str, _donor: str) -> str:
    at = rng.randrange(len(text) + 1)
    return text[:at] + rng.choice(_MARKS) + text[at + rng.randrange(2) :]


def _line(rng: Random, text: str, donor: str) -> str:
    """In a text of one line, its clauses stand for lines."""
    between = "\n" if "\n" in text else rng.choice(",|")
    lines = text.split(between)
    at, to = rng.randrange(len(lines)), rng.randrange(len(lines))
    borrowed = rng.choice(donor.split(between))
    lines[at : at + 1] = rng.choice([[], [lines[at]] * 2, [lines[to]], [borrowed], [borrowed, lines[at]]])
    return between.join(lines)


def _rename(rng: Random, text: str, donor: str) -> str:
    """The same change throughout, which often leaves the input valid."""
    if rng.randrange(2):
        old, new = _borrow(rng, _NUMBER, text), rng.choice(_NUMBERS)[:500]
    else:
        old = _borrow(rng, _WORD, text)
        mark, word = rng.choice(_MARKS), _borrow(rng, _WORD, donor)
        new = rng.choice([old + mark, mark + old, old + mark + word, f"{old} {word}", word, old * 30])[:500]
    return re.sub(rf"\b{re.escape(old)}\b", lambda _: new, text, count=200)


def _pump(rng: Random, text: str, _donor: str) -> str:
    """A few tokens or a line, many times over: what makes a pattern backtrack or a loop quadratic."""
    start, end = _pick(rng, _TOKEN if rng.randrange(4) else re.compile(r"\n.*"), text)
    piece = rng.choice([text[start : end + rng.randrange(4)], text[start:end], rng.choice(_MARKS)]) or " "
    return text[:start] + piece * (rng.choice([200, 4000, 60_000]) // len(piece)) + text[start:]


def _cut(rng: Random, text: str, donor: str) -> str:
    at = rng.randrange(len(text))
    return rng.choice([text[:at], text[at:], text[:at] + donor[rng.randrange(len(donor)) :]])


def mutate_bytes(rng: Random, data: bytes, other: bytes) -> bytes:
    """Headers and lists of contents are at the ends, so those get half of the changes."""
    size = len(data) + 1
    near = rng.randrange(min(size, 300))
    at = rng.choice([near, size - 1 - near, rng.randrange(size), rng.randrange(size)])
    number = rng.choice([b"\0\0\0\0", b"\xff\xff\xff\x7f", struct.pack(">d", rng.choice(_FLOATS))])
    new = rng.choice([rng.randbytes(1), bytes([rng.randrange(16)]), number, other[at : at + 20]])
    return data[:at] + new + data[at + rng.choice([len(new)] * 7 + [0, 30, size]) :]


def mutate_zip(rng: Random, data: bytes, other: bytes) -> bytes:
    """Mostly one member, packed again so that its checksum does not hide the damage."""
    members = _members(data)
    if not members or not rng.randrange(4):
        return mutate_bytes(rng, data, other)
    name = rng.choice([*members, *[name for name in members if name.endswith(".json")] * len(members)])
    if not rng.randrange(20):
        del members[name]
    elif name.endswith(".npy"):
        members[name] = _mutate_array(rng, members[name])
    elif b"\0" in members[name]:
        at = 8 * rng.randrange(1 + len(members[name]) // 8)
        members[name] = members[name][:at] + struct.pack("<d", rng.choice(_FLOATS)) + members[name][at + 8 :]
    else:
        members[name] = mutate_text(rng, members[name], members[name])
    return zipped(members)


def _members(data: bytes) -> dict[str, bytes]:
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:  # it may be damaged already
        return {name: archive.read(name) for name in archive.namelist()}
    return {}


def zipped(members: dict[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return stream.getvalue()


def _mutate_array(rng: Random, data: bytes) -> bytes:
    with suppress(Exception), warnings.catch_warnings(action="ignore"):  # then the header is changed instead
        array, stream = np.load(io.BytesIO(data)), io.BytesIO()
        match rng.randrange(5):
            case 0 | 1:
                array.flat[rng.choice([rng.randrange(array.size), slice(None)])] = rng.choice(_FLOATS)
            case 2:
                array = rng.choice(
                    [array[None], array.ravel(), array.ravel()[:0], array.ravel()[1:], array.T]
                )
            case 3:
                array = array.astype(rng.choice(["f8", "i8", "u1", "?", "U3", "c8"]))
            case _:
                raise ValueError
        np.save(stream, array)
        return stream.getvalue()
    return mutate_text(rng, data[10:128], data[10:128])[:118].ljust(118).join([data[:10], data[128:]])


def mutate_database(rng: Random, data: bytes, other: bytes) -> bytes:
    """Mostly one cell of a SQLite file."""
    with (
        suppress(sqlite3.Error, ValueError, LookupError, MemoryError),
        closing(sqlite3.connect(":memory:")) as db,
    ):
        db.deserialize(data)
        (table,) = rng.choice(db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall())
        column = rng.choice(db.execute(f"PRAGMA table_info({table})").fetchall())[1]
        rows = db.execute(f"SELECT rowid, {column} FROM {table}").fetchall()
        texts = [None, b"\xff", rng.choice(_NUMBERS), rng.choice(_MARKS)]
        value = rng.choice([*texts, rng.choice(_FLOATS), rng.randrange(60), rng.choice(rows)[1]])
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (value, rng.choice(rows)[0]))
        db.commit()
        if rng.randrange(4):
            return db.serialize()
    return mutate_bytes(rng, data, other)
