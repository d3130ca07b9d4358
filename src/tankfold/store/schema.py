"""The tables. A change here needs a file in `migrations/versions`, and its number in REVISION.

The tables of DERIVED follow from `texts`, and can be rebuilt. The rest is what a user would lose.
"""

import re
from hashlib import blake2b
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    TypeDecorator,
    literal_column,
)

from tankfold.store.measures import ALL_DAYS, STATISTICS

REVISION = "1"
VERSION_TABLE = "tankfold_version"
# Raise this when a reader or a statistic changes its results. Older stores are then rebuilt as they open.
DERIVATION = 1

_UNSTORABLE = re.compile("[\0\ud800-\udfff\uffff]")
_ESCAPED = re.compile("\uffff([0-9a-f]{4})")


def escape(text: str) -> str:
    """PostgreSQL holds no zero character, and neither database half of a surrogate pair."""
    return _UNSTORABLE.sub(lambda found: f"\uffff{ord(found[0]):04x}", text)


def identify(*parts: object) -> int:
    """The id of a player, stakes or tournament. It follows from the name, so no import has to ask for it."""
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=8).digest(), signed=True)


class AnyText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and escape(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        if not value or "\uffff" not in value:
            return value
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)


_ID = BigInteger().with_variant(Integer, "sqlite")  # where INTEGER has 64 bits, and makes the row id


def _key(name: str, kind: Any = _ID) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _column(name: str, kind: Any, *, nullable: bool = False, index: bool = False) -> Column[Any]:
    return Column(name, kind, nullable=nullable, index=index)


metadata = MetaData()

texts = Table(
    "texts",
    metadata,
    _key("id"),
    Column("digest", LargeBinary, nullable=False, index=True, unique=True),
    _column("format", Text),
    _column("label", AnyText),  # the block's id
    _column("file", AnyText),
    _column("line", BigInteger),
    _column("body", LargeBinary),  # UTF-8, compressed by zlib
)

decisions = Table(
    "decisions",
    metadata,
    _key("hand"),
    _key("player"),
    _key("turn", Integer),  # among the player's decisions in the hand
    _column("street", Text),
    _column("verdict", Text, index=True),
    _column("loss", Double, nullable=True),
    _column("details", LargeBinary),  # JSON, compressed by zlib
)

# What the drills can ask. Rows with the same spot share a card, which outlives them.
drill_spots = Table(
    "drill_spots",
    metadata,
    _key("id"),
    _column("card", _ID),
    _column("source", Text),
    _column("origin", Text),  # a kept review, a file, or a wrong answer in a drill
    _column("kind", Text),
    _column("cost", Double),  # of the mistake, in big blinds
    _column("details", LargeBinary),  # JSON, compressed by zlib
)

# The schedule of each spot that has been answered. Times are seconds since 1970.
drill_cards = Table("drill_cards", metadata, _key("id"), _column("step", Integer), _column("due", Double))

drill_answers = Table(
    "drill_answers",
    metadata,
    _key("number"),
    _column("question", _ID, index=True),
    _column("time", Double),
    _column("kind", Text),
    _column("action", Text),
    _column("correct", Boolean),
    _column("streak", Integer),
)

pbot_cases = Table(
    "pbot_cases",
    metadata,
    _key("id"),
    _column("street", SmallInteger),
    _column("players", SmallInteger),
    _column("position", Double),
    _column("in_action", SmallInteger),
    _column("to_act", SmallInteger),
    _column("need_to_call", Double),
    _column("hand_rank", Double),
    _column("cind", Double),
    _column("action", Text),
    _column("bet", Double),
    _column("outcome", Double),
)

# The cases of the `cases` advisor, thousands to a row, since they are only ever read all at once.
case_blocks = Table("case_blocks", metadata, _key("id"), _column("body", LargeBinary))

# The outcome predictor's history: one player's seven cards, played to a showdown.
matches = Table(
    "matches",
    metadata,
    _key("id"),
    _column("cards", Text),  # the hand, then the board
    _column("opponents", SmallInteger),
    _column("ranks", Text),  # a digit for each round
    _column("won", Boolean),
)

derivation = Table("derivation", metadata, _key("version", Integer))

players = Table("players", metadata, _key("id"), _column("site", AnyText), _column("name", AnyText))

stakes = Table(
    "stakes",
    metadata,
    _key("id"),
    _column("site", AnyText),
    _column("currency", AnyText),  # of the chips
    _column("is_tournament", Boolean),
    _column("amounts", Text),  # the blinds, or a tournament's entry
    _column("name", AnyText),
)

hands = Table(
    "hands",
    metadata,
    _key("id"),  # of its text
    _column("play", LargeBinary, index=True),  # a hash of what the whole table saw
    _column("holes", LargeBinary),  # two bytes a seat; 255 is an unknown card
    _column("hero", SmallInteger, nullable=True),
    _column("day", Integer),
    _column("second", Integer),
    _column("tournament", _ID, nullable=True),
    _column("stakes", _ID),
    _column("players", SmallInteger),
    _column("same_as", _ID, nullable=True),  # another player's log of this hand, which is the one counted
    Index("ix_hands_time", "day", "second"),
)

summaries = Table(
    "summaries", metadata, _key("id"), _column("play", LargeBinary, index=True), _column("tournament", _ID)
)

# Amounts are whole numbers of grains. Doubles hold them exactly, and a sum of them cannot overflow.
seats = Table(
    "seats",
    metadata,
    _key("hand"),
    _key("seat", SmallInteger),
    _column("player", _ID),
    _column("position", Text),
    _column("depth", SmallInteger),
    _column("own", Boolean),  # the log is this player's
    _column("showdown", Boolean),
    _column("net", Double),
    _column("adjusted", Double),
    sqlite_with_rowid=False,
)

AMOUNTS = ("net", "adjusted", "bb", "bb_squares", "adjusted_bb", "adjusted_bb_squares")
COUNTS = tuple(f"{name}_{part}" for name in STATISTICS for part in ("made", "chances"))

# Sums of seats, so that a player of a million hands has only thousands of rows to add up. A player's own
# hands, of which there are the most, are summed once more under ALL_DAYS.
tallies = Table(
    "tallies",
    metadata,
    _key("player"),
    _key("stakes"),
    _key("day", Integer),
    _key("players", SmallInteger),
    _key("position", Text),
    _key("depth", SmallInteger),
    _key("own", Boolean),
    _key("counted", Boolean),  # if not, another log of these hands is, and this row is only for `--mine`
    _column("hands", Integer),
    *(_column(name, Double) for name in AMOUNTS),
    *(_column(name, Integer) for name in COUNTS),
    sqlite_with_rowid=False,
)

# What hands and summaries say of a player's tournaments. A player who enters again has several places.
entries = Table(
    "entries",
    metadata,
    _key("player"),
    _key("tournament"),
    _key("from_summary", Boolean),
    _key("place", Integer),  # 0 says only that the player took part
    _column("day", Integer),
    _column("own", Boolean),
    _column("prize", Double, nullable=True),
    # From here on, as the first text that gives a cost has it.
    _column("cost", Double, nullable=True),  # buy-in and fee, and the bounty only if the prize has those won
    _column("stakes", _ID),
    _column("currency", AnyText),
    _column("bounty", Boolean),
    sqlite_with_rowid=False,
)

# Each of these has few rows, which a question about one player would otherwise look for among everybody's.
OF_ALL_DAYS = tallies.c.day == literal_column(str(ALL_DAYS))
WON_A_TICKET = (
    (entries.c.place > literal_column("0")) & entries.c.prize.is_(None) & entries.c.cost.is_not(None)
)
Index("ix_tallies_all_days", tallies.c.player, sqlite_where=OF_ALL_DAYS, postgresql_where=OF_ALL_DAYS)
Index("ix_entries_tickets", entries.c.tournament, sqlite_where=WON_A_TICKET, postgresql_where=WON_A_TICKET)

DERIVED = (players, stakes, hands, summaries, seats, tallies, entries)
