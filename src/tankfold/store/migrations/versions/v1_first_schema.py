"""The first schema. A released migration never changes, so this takes nothing from `schema`."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, SmallInteger, Text

revision = "1"
down_revision = None

_TYPES: dict[str, Any] = {
    "id": BigInteger().with_variant(Integer, "sqlite"),
    "big": BigInteger,
    "int": Integer,
    "small": SmallInteger,
    "flag": Boolean,
    "real": Double,
    "text": Text,
    "bytes": LargeBinary,
}
_STATISTICS = "vpip pfr three_bet fold_to_three_bet steal fold_to_steal cbet fold_to_cbet af wtsd wsd wwsf"

# For each table its key and its other columns, as name:type. A question mark allows NULL.
_TABLES = {
    "texts": ("id:id", "digest:bytes format:text label:text file:text line:big body:bytes"),
    "decisions": ("hand:id player:id turn:int", "street:text verdict:text loss:real? details:bytes"),
    "drill_spots": ("id:id", "card:id source:text origin:text kind:text cost:real details:bytes"),
    "drill_cards": ("id:id", "step:int due:real"),
    "drill_answers": ("number:id", "question:id time:real kind:text action:text correct:flag streak:int"),
    "matches": ("id:id", "cards:text opponents:small ranks:text won:flag"),
    "case_blocks": ("id:id", "body:bytes"),
    "pbot_cases": (
        "id:id",
        "street:small players:small position:real in_action:small to_act:small need_to_call:real "
        "hand_rank:real cind:real action:text bet:real outcome:real",
    ),
    "derivation": ("version:int", ""),
    "players": ("id:id", "site:text name:text"),
    "stakes": ("id:id", "site:text currency:text is_tournament:flag amounts:text name:text"),
    "hands": (
        "id:id",
        "play:bytes holes:bytes hero:small? day:int second:int tournament:id? stakes:id players:small "
        "same_as:id?",
    ),
    "summaries": ("id:id", "play:bytes tournament:id"),
    "seats": (
        "hand:id seat:small",
        "player:id position:text depth:small own:flag showdown:flag net:real adjusted:real",
    ),
    "tallies": (
        "player:id stakes:id day:int players:small position:text depth:small own:flag counted:flag",
        "hands:int net:real adjusted:real bb:real bb_squares:real adjusted_bb:real adjusted_bb_squares:real "
        + " ".join(f"{name}_made:int {name}_chances:int" for name in _STATISTICS.split()),
    ),
    "entries": (
        "player:id tournament:id from_summary:flag place:int",
        "day:int own:flag prize:real? cost:real? stakes:id currency:text bounty:flag",
    ),
}


def upgrade() -> None:
    for name, (key, others) in _TABLES.items():
        columns = [*_columns(key, primary_key=True), *_columns(others, primary_key=False)]
        op.create_table(name, *columns, sqlite_with_rowid=name not in ("seats", "tallies", "entries"))
    op.create_index("ix_texts_digest", "texts", ["digest"], unique=True)
    op.create_index("ix_hands_play", "hands", ["play"])
    op.create_index("ix_hands_time", "hands", ["day", "second"])
    op.create_index("ix_summaries_play", "summaries", ["play"])
    op.create_index("ix_decisions_verdict", "decisions", ["verdict"])
    op.create_index("ix_drill_answers_question", "drill_answers", ["question"])
    op.execute("CREATE INDEX ix_tallies_all_days ON tallies (player) WHERE day = -1")
    op.execute(
        "CREATE INDEX ix_entries_tickets ON entries (tournament) "
        "WHERE place > 0 AND prize IS NULL AND cost IS NOT NULL"
    )
    op.execute("INSERT INTO derivation VALUES (1)")


def _columns(text: str, *, primary_key: bool) -> list[Column[Any]]:
    return [
        Column(
            name, _TYPES[kind.rstrip("?")], primary_key=primary_key, nullable="?" in kind, autoincrement=False
        )
        for name, kind in (word.split(":") for word in text.split())
    ]
