"""One point of a postflop solution: in the terminal, as JSON and as CSV."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tankfold.base.errors import InputError, quote
from tankfold.base.files import check_output, write_csv
from tankfold.bots import words
from tankfold.cards.ranges import Range
from tankfold.cli import node_grid
from tankfold.cli.output import new_table, out, warn
from tankfold.solve.postflop.node import Figures, SolvedNode
from tankfold.solve.postflop.report import node_report
from tankfold.solve.postflop.solution import Solution
from tankfold.solve.postflop.spec import IP, OOP, PLAYERS

_Rows = Callable[[int], dict[str, Figures]]


@dataclass(frozen=True, slots=True)
class Request:
    """What the user asked to see."""

    line: str
    what: str | None
    player: str | None
    hands: str | None
    csv: Path | None
    class_csv: Path | None

    @property
    def is_made(self) -> bool:
        return any((self.line, self.what, self.player, self.hands, self.csv, self.class_csv))

    def check_files(self, used: list[Path], *, force: bool) -> None:
        for path in filter(None, (self.csv, self.class_csv)):
            check_output(path, force=force, inputs=used)
            used = [*used, path]

    def check(self, node: SolvedNode) -> None:
        node_grid.choose(node, self._players(node)[0], self.what)
        self._listed()

    def show(self, node: SolvedNode, *, totals: bool) -> None:
        _show_heading(node)
        if totals:
            _show_totals(node)
        if node.player is not None:
            _show_actions(node)
        if node.player is not None or self.what or self.player or self.hands:
            for player in self._players(node) if node.player is None else self._players(node)[:1]:
                if self.hands:
                    _show_hands(node, player, self._listed())
                else:
                    node_grid.print_grid(node, player, node_grid.choose(node, player, self.what))
        if node.warning:
            out.print(f"\n{node.warning}", style="bold yellow")

    def document(self, node: SolvedNode) -> dict[str, object]:
        return node_report(node, self._listed())

    def write(self, node: SolvedNode, solution: Solution) -> None:
        name = str(solution.spot.get("name") or "")
        for path, rows in ((self.csv, node.hands), (self.class_csv, node.classes)):
            if path:
                write_csv(path, _csv_rows(node, name, self._players(node), rows))
                warn(f"Wrote {path}.")

    def _players(self, node: SolvedNode) -> list[int]:
        """The one who was named; or else both, with the player to act first."""
        if self.player is None:
            return [IP, OOP] if node.player == IP else [OOP, IP]
        if self.player.upper() not in PLAYERS:
            raise InputError(f"--player is oop or ip, not {quote(self.player)}")
        return [PLAYERS.index(self.player.upper())]

    def _listed(self) -> Range:
        return Range.parse(self.hands or "random")


def _csv_rows(
    node: SolvedNode, name: str, players: list[int], rows: _Rows
) -> Iterator[list[str | float | None]]:
    by_action = [*node.actions, *(f"ev {action}" for action in node.actions)]
    yield [
        "player",
        "hand",
        "combos",
        "share",
        "equity",
        "ev",
        *by_action,
        "spot",
        "board",
        "line",
        "warning",
    ]
    where = [name, str(node.board), node.line, node.warning]
    for player in players:
        for hand, row in rows(player).items():
            cells = [
                values.get(action) for values in (row.strategy, row.action_ev) for action in node.actions
            ]
            yield [PLAYERS[player], hand, row.combos, row.share, row.equity, row.ev, *cells, *where]


def _show_heading(node: SolvedNode) -> None:
    if node.player is not None:
        turn = f"{PLAYERS[node.player]} to act" + (f", {node.to_call:,} to call" if node.to_call else "")
    elif len(node.board) == 5 or node.line.endswith("fold"):
        turn = "the hand is over"
    else:
        turn = f"the {'turn' if len(node.board) == 3 else 'river'} comes next; add a card to the line"
    out.print(f"{node.board}, pot {node.pot:,}: {turn}", style="bold")
    if node.line:
        often = f"{node.reach:.2%}" if node.reach >= 1e-4 else "under 0.01%"
        out.print(f"After {node.line} ({often} of the time)")
    out.print()


def _show_totals(node: SolvedNode) -> None:
    table = new_table("", ">Behind", ">Combos", ">Equity", ">EV")
    for player, name in enumerate(PLAYERS):
        row = node.total(player)
        table.add_row(
            name, f"{node.stacks[player]:,}", f"{row.combos:.1f}", _percent(row.equity), _ev(node, row.ev)
        )
    out.print(table, "")


def _show_actions(node: SolvedNode) -> None:
    table, total = new_table("", "Action", ">Played"), node.total()
    for action, key in zip(node.actions, node_grid.keys(node), strict=True):
        table.add_row(key, action, _percent(total.strategy.get(action)))
    out.print(table, "")


def _show_hands(node: SolvedNode, player: int, listed: Range) -> None:
    actions = node.actions if player == node.player else ()
    table = new_table(
        PLAYERS[player], ">Weight", ">Equity", ">EV", *(f">{action}\n%, EV" for action in actions)
    )
    table.padding = (0, 0, 0, 1)
    for hand, row in node.hands(player).items():
        if hand in listed:
            cells = [f"{row.strategy[action]:.0%} {_ev(node, row.action_ev[action])}" for action in actions]
            table.add_row(hand, f"{row.combos:.2f}", _percent(row.equity), _ev(node, row.ev), *cells)
    out.print(table if table.rows else f"{PLAYERS[player]} has none of these hands here.")


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _ev(node: SolvedNode, ev: float | None) -> str:
    return "-" if ev is None else words.amount(ev, node.pot / 10)
