"""Results as JSON values, for the command line and the web app."""

from tankfold.arena.match import Match
from tankfold.arena.round_robin import RoundRobin
from tankfold.arena.sng import SitAndGos


def match_document(result: Match | RoundRobin) -> dict[str, object]:
    if isinstance(result, Match):
        return _document(result, winner=result.winner)
    return _document(result, pairs=[pair._asdict() for pair in result.pairs])


def sng_document(result: SitAndGos) -> dict[str, object]:
    return {"games": result.games} | _document(result, payouts=result.payouts)


def _document(result: Match | RoundRobin | SitAndGos, **own: object) -> dict[str, object]:
    return {
        "hands": result.hands,
        "results": [score._asdict() for score in result.results],
        **own,
        "faults": [fault._asdict() for fault in result.faults],
        "seed": result.seed,
    }
