"""Advice and reviews in the terminal."""

from collections.abc import Iterable
from textwrap import wrap

from rich.text import Text

from tankfold.base.plural import counted
from tankfold.bots import words
from tankfold.cli.grids import print_grids
from tankfold.cli.output import new_table, out, printable
from tankfold.game.advice import Advice
from tankfold.game.spot import Spot
from tankfold.study import wording
from tankfold.study.grading import Decision
from tankfold.study.leaks import Leak, leaks
from tankfold.study.review import Review

_MOST_ASSUMPTIONS = 12
_MOST_REASONS = 6  # for not grading
_MOST_COLUMNS = 110


def show_advice(spot: Spot, advice: Advice) -> None:
    out.print(setting(spot) + "\n")
    if advice.abstained:
        out.print(f"No advice: {'; '.join(advice.reasons)}.")
        return
    values = sorted(option.ev for option in advice.options if option.ev is not None)
    is_close = len(values) > 1 and values[-1] - values[-2] <= advice.margin
    caveat = f", but {advice.doubt}" if advice.doubt else ", but it is close" if is_close else ""
    out.print(f"{wording.action_text(spot, advice.best.action).capitalize()}{caveat}.\n", style="bold")
    print_options(spot, advice)
    print_bullets(advice.reasons)
    out.print()
    print_grids(advice.ranges[:2], spot.hole.name)
    out.print(f"\nAssumptions of the {advice.advisor} advisor", style="bold")
    print_bullets(advice.assumptions)


def print_options(spot: Spot, advice: Advice) -> None:
    values = [option.ev for option in advice.options if option.ev is not None]
    worth = f">Expected {'prize' if advice.unit == 'prize' else 'stack'}"
    table = new_table("Action", ">How often", worth if values else "")
    for option in advice.options:
        ev = "" if option.ev is None else words.amount(option.ev, max(values) / 100)
        table.add_row(wording.action_text(spot, option.action), f"{option.probability:.0%}", ev)
    out.print(table, "")


def show_review(review: Review, top: int) -> None:
    out.print(printable(f"Review of {', '.join(review.heroes)}"), style="bold")
    out.print(wording.coverage(review))
    shown: list[Decision] = []
    for ledger in wording.ledgers(review):
        out.print(
            f"\n{counted(len(ledger.mistakes), 'mistake')} cost {ledger.total}",
            style="bold underline",
        )
        shown += _show_decisions(ledger.mistakes, top)
        _show_leaks(leaks(ledger.mistakes), top)
    if strays := wording.off_chart(review):
        out.print(
            f"\n{counted(len(strays), 'decision')} off {wording.standard(review)}, not priced",
            style="bold underline",
        )
        shown += _show_decisions(strays, top if review.advisor else (top + 1) // 2)
    if review.ungraded:
        out.print("\nNot graded", style="bold")
        reasons = wording.why_ungraded(review.ungraded)
        for reason, number in reasons[:_MOST_REASONS]:
            _print_hanging(f"{number:6,}  ", reason)
        if rest := sum(number for _, number in reasons[_MOST_REASONS:]):
            _print_hanging(f"{rest:6,}  ", "for other reasons, which --json and --html give")
    notes = list(review.assumptions[:_MOST_ASSUMPTIONS])
    if more := len(review.assumptions) - len(notes):
        notes.append(f"... and {more:,} more; --json and --html give those of each decision.")
    notes += dict.fromkeys(
        note for decision in shown or review.decisions for note in decision.advice.assumptions
    )
    out.print("\nAssumptions", style="bold")
    print_bullets(notes)


def _show_leaks(found: list[Leak], top: int) -> None:
    """Of one unit. A lone mistake is no more than was just said."""
    if not top or sum(len(leak.mistakes) for leak in found) < 2:
        return
    out.print(f"\nLeaks ({found[0].unit})", style="bold")
    for leak in found[:top]:
        text = f"{leak.kind}: {leak.tendency} ({counted(len(leak.mistakes), 'mistake')})"
        _print_hanging(f"{words.amount(leak.loss, found[0].loss):>8}  ", text)
    if rest := found[top:]:
        out.print(f"... and {len(rest):,} more; see them with --top.")


def _show_decisions(decisions: list[Decision], top: int) -> list[Decision]:
    for rank, decision in enumerate(decisions[:top], 1):
        _show_decision(rank, decision)
    if rest := decisions[top:]:
        out.print(
            f"\n... and {len(rest):,} {'smaller' if rest[0].loss else 'more'}; see them with --top or --html."
        )
    return decisions[:top]


def _show_decision(rank: int, decision: Decision) -> None:
    spot, cost = decision.spot, wording.cost(decision)
    out.print(
        Text.assemble(
            f"\n{rank}. ",
            (cost[0].upper() + cost[1:], "bold yellow" if decision.loss is None else "bold red"),
            f": played {wording.action_text(spot, decision.played)}; {wording.instead(decision)}",
        )
    )
    for line in f"Hand {decision.hand.id}: {setting(spot)}".splitlines():
        _print_hanging("   ", line)
    print_bullets(decision.advice.reasons, "   ")


def setting(spot: Spot) -> str:
    board = f" on {spot.board}" if spot.board else ""
    return f"{words.hole(spot)}{board}, {wording.situation(spot)}.\n{' '.join(wording.story(spot))}"


def print_bullets(lines: Iterable[str], indent: str = "") -> None:
    for line in lines:
        depth = len(line) - len(line.lstrip(" "))  # a step of a proof
        _print_hanging(indent + " " * depth + "- ", line[depth:])


def _print_hanging(mark: str, text: str) -> None:
    width = max(40, min(out.width, _MOST_COLUMNS))
    lines = wrap(
        printable(text), width, initial_indent=mark, subsequent_indent=" " * len(mark), break_on_hyphens=False
    )
    out.print("\n".join(lines), soft_wrap=True)
