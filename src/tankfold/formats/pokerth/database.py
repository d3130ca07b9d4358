"""PokerTH's SQLite log as lines of text. The file is not trusted, and is opened only as a copy in memory."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import count

from tankfold.base.errors import InputError
from tankfold.formats.text import Line

MAGIC = b"SQLite format 3\0"
MAX_LOG_BYTES = 2**25  # about 40,000 hands; the client starts a new file each time it runs
_MAX_VALUE_BYTES = 2**16
_MAX_SHOWN = 100  # characters of a value
_SEATS = range(1, 11)

_COLUMNS = {
    "Session": "Date, Time",
    "Player": "UniqueGameID, Seat, Player",
    "Hand": ", ".join(
        (
            "UniqueGameID, HandID, Dealer_Seat, Sb_Amount, Bb_Amount",
            *(f"BoardCard_{card}" for card in range(1, 6)),
            *(f"Seat_{seat}_Cash, Seat_{seat}_Card_1, Seat_{seat}_Card_2" for seat in _SEATS),
        )
    ),
    "Action": "UniqueGameID, HandID, BeRo, Player, Action, Amount",
}
_CARDS = {str(card): "23456789TJQKA"[card % 13] + "dhsc"[card // 13] for card in range(52)}

Tables = dict[str, list[tuple[str, ...]]]


def render(chunks: Iterable[bytes]) -> Iterator[Line]:
    """The hands' lines. Raises InputError for a damaged file, after the hands that could be got from it."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_LOG_BYTES:
            raise InputError(f"the database is larger than the limit of {MAX_LOG_BYTES:,} bytes for a log")
    tables: Tables = {name: [] for name in _COLUMNS}
    fault = ""
    try:
        _load(data, tables)
    except (sqlite3.Error, UnicodeError, MemoryError) as error:
        fault = f"the database is damaged or cut off: {_text(str(error))}"
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_TOOBIG:
            fault = f"a value in the database is longer than the limit of {_MAX_VALUE_BYTES:,} bytes"
    yield from enumerate(_lines(tables), 1)
    if fault or not (tables["Hand"] or tables["Action"]):
        raise InputError(fault or "the PokerTH log has no hands")


def _load(data: bytearray, tables: Tables) -> None:
    data[18:20] = b"\1\1"  # SQLite refuses a copy in memory that is marked as having a write-ahead log
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(data)
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_VALUE_BYTES)
        database.text_factory = lambda raw: raw.decode(errors="replace")
        thousands = count()  # of instructions; a sound file takes less than one for each of its bytes
        database.set_progress_handler(lambda: next(thousands) > len(data) // 200, 1000)
        database.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON")
        for name in _COLUMNS:
            # A view, a virtual table or a generated column would run the file's own code.
            kinds = [row[2] for row in database.execute(f"PRAGMA main.table_list({name})")]
            if kinds != ["table"] or any(row[6] for row in database.execute(f"PRAGMA table_xinfo({name})")):
                raise InputError("not a hand history in a supported format: it is a database, not PokerTH's")
        left = 8 * len(data)  # the pages of a damaged file can be read over and over
        for name, columns in _COLUMNS.items():
            for row in database.execute(f"SELECT {columns} FROM {name} NOT INDEXED"):
                values = tuple(map(_text, row))
                if (left := left - len(values) - sum(map(len, values))) < 0:
                    raise sqlite3.DatabaseError("it has more rows than its size allows")
                tables[name].append(values)


def _text(value: object) -> str:
    """On one line. A value of the wrong type stays wrong, and its hand is refused when it is parsed."""
    return "" if value is None else " ".join(str(value)[:_MAX_SHOWN].split())


def _lines(tables: Tables) -> Iterator[str]:
    started = " ".join(tables["Session"][0]) if tables["Session"] else ""
    names = {(game, seat): name for game, seat, name in tables["Player"]}
    actions = defaultdict(list)
    for game, hand, *row in tables["Action"]:
        actions[game, hand].append(" ".join(row).strip() or "?")
    for game, hand, dealer, small, big, *rest in tables["Hand"]:
        entrants = sum((game, str(seat)) in names for seat in _SEATS)
        yield f"PokerTH hand {hand}, game {game} of {entrants} players, session {started}"
        yield f"Blinds {small}/{big}, dealer {dealer}, board [{_cards(rest[:5])}]"
        for seat in _SEATS:
            cash, *cards = rest[2 + 3 * seat : 5 + 3 * seat]
            if cash not in ("", "0"):
                yield f"Seat {seat}: {cash} [{_cards(cards)}] {names.get((game, str(seat)), '')}".strip()
        yield from actions.pop((game, hand), ())
    for game, hand in actions:
        yield f"PokerTH hand {hand}, game {game}: actions without a row in the table of hands"


def _cards(numbers: list[str]) -> str:
    return " ".join(_CARDS.get(number, "??") for number in numbers if number)
