"""The classes of what the public functions return, for type annotations. Users do not call them."""

from tankfold.arena.faults import Fault
from tankfold.arena.match import Match, MatchScore
from tankfold.arena.round_robin import Pairing, RoundRobin
from tankfold.arena.sng import SitAndGos, SitAndGoScore
from tankfold.cards.equity import Equity
from tankfold.cfr.solver import GameSolution, Play
from tankfold.features.draws import Outs
from tankfold.formats.audit import Audit
from tankfold.formats.reading import History, Skipped
from tankfold.game.action import Move
from tankfold.game.advice import NamedRange, Option
from tankfold.game.hand import Player
from tankfold.game.setup import Setup
from tankfold.game.tournament import Finish, Summary
from tankfold.solve.postflop.node import Figures as NodeFigures
from tankfold.solve.postflop.node import SolvedNode
from tankfold.solve.postflop.survey import FlopResult
from tankfold.solve.pushfold import PushFold, PushRange
from tankfold.store.figures import Ratio, Returns, Winnings
from tankfold.store.importing import Imported
from tankfold.store.stats import Figures, PlayerStats, Stats
from tankfold.study.grading import Decision, Ungraded
from tankfold.study.review import Review
from tankfold.vision.reading import Reading, SeatReading

__all__ = [
    "Audit",
    "Decision",
    "Equity",
    "Fault",
    "Figures",
    "Finish",
    "FlopResult",
    "GameSolution",
    "History",
    "Imported",
    "Match",
    "MatchScore",
    "Move",
    "NamedRange",
    "NodeFigures",
    "Option",
    "Outs",
    "Pairing",
    "Play",
    "Player",
    "PlayerStats",
    "PushFold",
    "PushRange",
    "Ratio",
    "Reading",
    "Returns",
    "Review",
    "RoundRobin",
    "SeatReading",
    "Setup",
    "SitAndGoScore",
    "SitAndGos",
    "Skipped",
    "SolvedNode",
    "Stats",
    "Summary",
    "Ungraded",
    "Winnings",
]
