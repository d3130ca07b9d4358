"""A model of ranges, its score and its reading of a hand: as text, as JSON and as a picture."""

from itertools import islice
from pathlib import Path
from textwrap import wrap

from rich.columns import Columns
from rich.text import Text

from tankfold.base.plural import counted
from tankfold.cards.card import RANKS, Hole
from tankfold.cards.combos import COMBOS
from tankfold.cards.ranges import Range
from tankfold.cli.grids import plot_grids
from tankfold.cli.output import new_table, out, printable
from tankfold.game.action import STREETS
from tankfold.game.advice import NamedRange
from tankfold.learn.ranges.model import RangeModel
from tankfold.learn.ranges.reading import Reading, Stage, TypedHand
from tankfold.learn.ranges.scoring import Score

_SHADES = ((0.67, "bright_white on blue"), (0.33, "black on bright_cyan"), (0.05, ""), (0, "dim"))
_LISTED = 6
_GRID_WIDTH = 40
_NEARLY_ALL = 0.98


def show(model: RangeModel, result: Score | None, typed: TypedHand | None, readings: list[Reading]) -> None:
    game = next(iter(model.games), "no game")
    out.print(printable(f"Trained on {counted(model.hands, 'hand')}, mostly {game}."))
    if result:
        table = new_table("After", ">Bits", ">95% interval", ">Players")
        for name, gain in {"the first action": result.first, **result.streets}.items():
            error = (
                "-" if gain.error is None else f"{gain.bits - gain.error:.2f} to {gain.bits + gain.error:.2f}"
            )
            table.add_row(name, f"{gain.bits:.3f}", error, f"{gain.players:,}")
        out.print("", table)
        out.print(f"On {counted(result.hands, 'hand')}. Each bit doubles the chance given to the true cards.")
    for reading in readings if typed else ():
        out.print(f"\n{reading.position}", style="bold")
        grids = [_grid(stage, _title(stage, typed.setup.scale)) for stage in reading.stages if typed]
        out.print(Columns(grids, padding=(1, 3)))
    if readings:
        out.print(
            "\nA cell is the chance of each combination of a hand, with 99 for the likeliest. "
            "Suited hands are above the diagonal."
        )
    for caveat in caveats(model, result, readings):
        out.print(caveat)


def caveats(model: RangeModel, result: Score | None, readings: list[Reading]) -> list[str]:
    notes = []
    if model.known < _NEARLY_ALL * model.players:
        notes.append(
            f"The training hands give the cards of {model.known / model.players:.0%} of their players. "
            "The rest were inferred from the play, so the model is less sure of weak hands and bluffs."
        )
    if result and result.first.players < _NEARLY_ALL * (result.first.players + result.hidden):
        notes.append(
            f"The score leaves out {counted(result.hidden, 'player')} with unknown cards. Shown hands "
            "are stronger than others, so it is not the score on all hands."
        )
    if result and result.first.bits <= 0:
        notes.append("The model reads these players no better than chance. Train it on hands like theirs.")
    if result and result.repeated:
        notes.append(
            f"Of the test hands, {result.repeated:,} were also trained on, which flatters the score."
        )
    return notes + [
        f"Do not rely on the model for the {one.position}: {one.doubt}." for one in readings if one.doubt
    ]


def _title(stage: Stage, scale: int) -> str:
    deeds = ", ".join(move.action.text(scale) for move in stage.moves) or "no action"
    return f"{STREETS[stage.street]} {stage.board}".strip() + f": {deeds}"


def _grid(stage: Stage, title: str) -> Text:
    text, weights = Text(title, no_wrap=True), stage.grid()
    text.append("\n " + "".join(f"{rank:>3}" for rank in RANKS[::-1]), "bold")
    for hand, weight in enumerate(weights):
        text.append("" if hand % 13 else f"\n{RANKS[12 - hand // 13]}", "bold")
        shade = next(style for least, style in _SHADES if weight >= least)
        text.append(f"{round(99 * weight) or '.':>3}", shade)
    shares = stage.made() if stage.board else dict(islice(stage.chances().items(), _LISTED))
    parts = [
        f"{name}\xa0{share:.{0 if stage.board else 1}%}".replace(" ", "\xa0")
        for name, share in shares.items()
        if share >= 0.005
    ]
    for line in wrap(f"{stage.bits:.1f} bits; {', '.join(parts)}", _GRID_WIDTH):
        text.append("\n" + line.replace("\xa0", " "))
    return text


def plot(typed: TypedHand, readings: list[Reading], path: Path) -> None:
    grids = [
        NamedRange(f"{one.position}, {_title(stage, typed.setup.scale)}", Range.from_grid(stage.grid()))
        for one in readings
        for stage in one.stages
    ]
    plot_grids(grids, "What each player may hold, against the likeliest hand", path)


def document(model: RangeModel, result: Score | None, readings: list[Reading]) -> dict[str, object]:
    fields: dict[str, object] = {}
    if result:
        fields = result.first._asdict() | {
            "with_checks": result.with_checks._asdict(),
            "streets": {street: gain._asdict() for street, gain in result.streets.items()},
            "hands": result.hands,
            "hidden": result.hidden,
            "repeated": result.repeated,
        }
    seats = [
        {
            "seat": one.seat,
            "position": one.position,
            "doubt": one.doubt,
            "streets": list(map(_stage, one.stages)),
        }
        for one in readings
    ]
    trained = {name: getattr(model, name) for name in ("hands", "players", "known", "games")}
    return fields | {"model": trained, "seats": seats, "caveats": caveats(model, result, readings)}


def _stage(stage: Stage) -> dict[str, object]:
    shares = (stage.hands.weights / stage.hands.weight).tolist()
    return {
        "street": STREETS[stage.street],
        "board": str(stage.board),
        "bits": stage.bits,
        "hands": stage.chances(),
        "combos": {
            str(Hole(cards)): share for cards, share in zip(COMBOS.tolist(), shares, strict=True) if share
        },
        "made": stage.made(),
    }
