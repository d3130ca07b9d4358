"""A player's hands at one point of a postflop solution, as a 13x13 grid.

A cell is a name above a figure. Colour only adds to the text, which reads the same in a pipe.
"""

import re
from bisect import bisect
from itertools import accumulate

from rich.text import Text

from tankfold.base.errors import InputError, quote
from tankfold.cards.combos import CLASS_NAMES
from tankfold.cli.output import out
from tankfold.solve.postflop.node import Figures, SolvedNode
from tankfold.solve.postflop.spec import PLAYERS

_WIDTH = 5  # with the gaps, thirteen cells fit in 80 columns
_TRACE = 0.005  # of the largest class; the average strategy leaves a little of every hand in every line
_PASSIVE = {"fold": ("f", "#3b6ea5"), "check": ("x", "#3c8552"), "call": ("c", "#3c8552")}
_BET_COLOURS = ("#c96a3d", "#bf3f35", "#8f2438", "#631c47")
_LEGENDS = {
    "strategy": "the likeliest action and its percentage",
    "ev": "EV from here on",
    "equity": "equity in percent",
    "range": "combos",
}


def choose(node: SolvedNode, player: int, what: str | None) -> str:
    """One of the legends' keys, or one of the node's actions."""
    actions = node.actions if player == node.player else ()
    if what is None:
        return "strategy" if actions else "range"
    text = re.sub(r"\s*(?:to\s*)?(?=[0-9])", " ", what.strip().lower(), count=1)
    options = [*(name for name in _LEGENDS if actions or name != "strategy"), *actions]
    found = [option for option in options if text in (option, option.split()[0])]
    if len(found) != 1:
        raise InputError(
            f"--show {quote(what)}: for {PLAYERS[player]} here, choose from {', '.join(options)}"
        )
    return found[0]


def keys(node: SolvedNode) -> list[Text]:
    """What stands for each action in the grid."""
    return [Text(f" {code} ", f"bright_white on {colour}") for code, colour in _marks(node)]


def _marks(node: SolvedNode) -> list[tuple[str, str]]:
    bets = [action for action in node.actions if action not in _PASSIVE]
    return [_PASSIVE[action] for action in node.actions if action in _PASSIVE] + [
        (str(at + 1) if len(bets) > 1 else action[0], _BET_COLOURS[len(_BET_COLOURS) * at // len(bets)])
        for at, action in enumerate(bets)
    ]


def print_grid(node: SolvedNode, player: int, what: str) -> None:
    classes = node.classes(player)
    least = _TRACE * max((row.combos for row in classes.values()), default=0)
    out.print(f"{PLAYERS[player]}: {_LEGENDS.get(what, f'percent that {what}')}", style="bold")
    for start in range(0, len(CLASS_NAMES), 13):
        names, figures = Text(), Text()
        for name in CLASS_NAMES[start : start + 13]:
            if name in classes and classes[name].combos >= least:
                label, colours = _cell(node, classes[name], what)
                names += _painted(name, colours)
                figures += _painted(label, colours)
            else:
                names.append(" .".ljust(_WIDTH + 1), "dim")
                figures.append(" " * (_WIDTH + 1))
        for text in (names, figures) if figures.plain.strip() else (names,):
            out.print(text, soft_wrap=True)


def _painted(label: str, colours: list[str]) -> Text:
    text = Text(label.ljust(_WIDTH + 1))
    for at, colour in enumerate(colours):
        text.stylize(f"bright_white on {colour}", at, at + 1)
    return text


def _cell(node: SolvedNode, row: Figures, what: str) -> tuple[str, list[str]]:
    """The figure, and a colour for each column."""
    if what == "strategy":
        marks, shares = _marks(node), list(row.strategy.values())
        ends, best = list(accumulate(shares))[:-1], shares.index(max(shares))
        colours = [marks[bisect(ends, (at + 0.5) / _WIDTH)][1] for at in range(_WIDTH)]
        return f"{marks[best][0]}:{100 * shares[best]:.0f}", colours
    if what == "range":
        return f"{row.combos:.{1 if row.combos >= 0.1 else 2}f}", _shade(row.combos / 6)
    value = {"ev": row.ev, "equity": row.equity, **row.strategy}[what]
    if value is None:
        return "-", _shade(0)
    return (
        (_short(value), _shade(value / node.pot)) if what == "ev" else (f"{100 * value:.0f}", _shade(value))
    )


def _shade(share: float) -> list[str]:
    level = min(1, max(0, share))
    return [f"rgb({round(58 - 32 * level)},{round(62 + 47 * level)},{round(66 + 113 * level)})"] * _WIDTH


def _short(value: float) -> str:
    """As many digits as fit in a cell."""
    texts = (
        f"{round(value / size, decimals) + 0.0:.{decimals}f}{unit}"
        for size, unit in ((1, ""), (1e3, "k"), (1e6, "M"), (1e9, "G"), (1e12, "T"))
        for decimals in (2, 1, 0)
    )
    return next(text for text in texts if len(text) <= _WIDTH)
