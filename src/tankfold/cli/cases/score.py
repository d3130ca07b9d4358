"""`tankfold cases score`."""

from typing import TYPE_CHECKING

from tankfold.cli.cases.shared import Histories, Players
from tankfold.cli.options import Db, Json, PathsOrStore

if TYPE_CHECKING:
    from tankfold.cases.scoring import Score

_POSTFLOP = slice(1, None)


def command(
    paths: PathsOrStore = None, players: Players = None, db: Db = None, as_json: Json = False
) -> None:
    """How often the likeliest of fold, check or call, and bet or raise is what was played."""
    from dataclasses import asdict

    from tankfold.base.clock import Stopwatch
    from tankfold.cases.library import load
    from tankfold.cases.scoring import score
    from tankfold.cli.output import print_json, warn
    from tankfold.cli.skipped import show_skipped

    watch, histories, base = Stopwatch(), Histories(paths, db, players or ()), load(db).base
    result = score(histories.read("Scoring"), base, players or ())
    histories.check(result.total("decisions") > 0)
    if not base.is_taught:
        warn(f"No hands were learnt into {base.name}, so this scores the starter base.")
    if result.learnt:
        warn(f"The base holds {result.learnt:,} of these very decisions, which flatters the score.")
    if result.shown:
        warn(
            f"In {result.shown:,} of these decisions the cards are known only from a showdown. "
            "The hands that those players folded are missing from the score."
        )
    if as_json:
        print_json(
            _document(result) | {"skipped": list(map(asdict, histories.skipped)), "seconds": watch.seconds}
        )
    else:
        show_skipped(histories.skipped)
        _show(result)


def _document(result: "Score") -> dict[str, object]:
    return {
        "decisions": result.total("decisions"),
        "agreement": result.share("agreed"),
        "postflop_decisions": result.total("decisions", _POSTFLOP),
        "postflop_agreement": result.share("agreed", _POSTFLOP),
        "check_or_fold": result.share("passive"),
        "postflop_check_or_fold": result.share("passive", _POSTFLOP),
        "doubted": result.total("doubted"),
        "abstained": result.total("abstained"),
        "learnt": result.learnt,
        "shown": result.shown,
    }


def _show(result: "Score") -> None:
    from tankfold.cli.output import new_table, out
    from tankfold.game.action import STREETS

    table = new_table("", ">Decisions", ">Predicted", ">By check or fold", ">In doubt", ">No advice")
    rows = {name: slice(street, street + 1) for street, name in enumerate(STREETS)}
    for name, streets in (rows | {"after the flop": _POSTFLOP, "all": slice(None)}).items():
        if decided := result.total("decisions", streets):
            shares = (
                result.share(column, streets) for column in ("agreed", "passive", "doubted", "abstained")
            )
            table.add_row(name, f"{decided:,}", *(f"{share:.1%}" for share in shares))
    out.print(table)
