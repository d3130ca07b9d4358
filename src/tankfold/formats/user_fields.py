"""What neither PHH nor OHH has a field for. Both keep it under the same names, after an underscore."""

from dataclasses import replace
from decimal import Decimal

from tankfold.base.amounts import show_chips, to_chips
from tankfold.formats.fields import Fields
from tankfold.formats.log import Log
from tankfold.formats.outcome import Outcome
from tankfold.game.hand import Hand
from tankfold.game.setup import LIMIT_BETS, LIMITS, Setup
from tankfold.game.tournament import Finish, Tournament


def units(chips: int, setup: Setup) -> Decimal:
    """With a decimal point throughout a game of cents, since other readers split whole numbers as such."""
    text = show_chips(chips, setup.scale)
    return Decimal(text if setup.scale == 1 or "." in text else text + ".0")


def write_rules(hand: Hand, outcome: Outcome, stated_limit: str) -> dict[str, object]:
    """None stands for a field that the hand does not need. The format's own fields give `stated_limit`."""
    setup = hand.setup
    usual_bets = LIMIT_BETS * (setup.limit == "fixed-limit")
    return {
        "_limit": None if setup.limit == stated_limit else setup.limit,
        "_max_bets": None if setup.max_bets == usual_bets else setup.max_bets,
        "_min_raise": units(setup.min_raise, setup) if setup.min_raise else None,
        "_forfeits": outcome.forfeits or None,
        "_unknown_amounts": list(hand.unknown_amounts) or None,
    }


def read_rules(fields: Fields, log: Log) -> None:
    """The log must have its events by now."""
    log.limit = next((limit for limit in LIMITS if limit == fields.get("_limit", "")), log.limit)
    if "_max_bets" in fields.values:
        log.max_bets = fields.get("_max_bets", 0)
    log.min_raise = to_chips(fields.amount("_min_raise"), log.scale)
    log.forfeits = fields.get("_forfeits", False)
    for at in fields.each("_unknown_amounts", int):
        if at >= len(log.events):
            raise fields.fault("_unknown_amounts", f"names action {at} of {len(log.events)}")
        log.events[at] = log.events[at]._replace(unknown=True)


def write_progress(tournament: Tournament, prefix: str = "") -> dict[str, object]:
    return {
        f"{prefix}level": tournament.level or None,
        f"{prefix}table_number": tournament.table_number,
        f"{prefix}finishes": [finish._asdict() for finish in tournament.finishes] or None,
        f"{prefix}payouts": list(tournament.payouts) or None,
    }


def with_progress(tournament: Tournament, fields: Fields, prefix: str = "") -> Tournament:
    """The tournament with the level, the table, the finishes and the prizes that these fields state."""
    finishes = [Fields(finish, fields.lines) for finish in fields.each(f"{prefix}finishes", dict)]
    table = f"{prefix}table_number"
    return replace(
        tournament,
        level=fields.label(f"{prefix}level"),
        table_number=fields.get(table, 0) if table in fields.values else None,
        finishes=tuple(Finish(f.get("name", ""), f.get("place", 0), f.money("prize")) for f in finishes),
        payouts=tuple(map(float, fields.amounts(f"{prefix}payouts"))),
    )
