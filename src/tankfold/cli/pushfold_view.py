"""A push/fold solution on the command line."""

from tankfold.base.amounts import show_chips
from tankfold.base.errors import InputError, quote
from tankfold.bots import words
from tankfold.cli.grids import print_grids
from tankfold.cli.output import new_table, out
from tankfold.features.position import seat_named
from tankfold.game.advice import NamedRange
from tankfold.game.setup import Setup
from tankfold.solve.pushfold import PushFold, PushRange, Where

_FEW_SEATS = 3


def read_fix(text: str, names: tuple[str, ...]) -> tuple[Where, str]:
    who, equals, hands = text.partition("=")
    if not equals:
        raise InputError(f"--fix {quote(text)} needs a seat and a range, like --fix SB=22+,Ax")
    seat, colon, after = who.partition(":")
    if not colon:
        return seat_named(seat, names), hands
    earlier = [] if after.strip().lower() in ("", "first") else after.split(",")
    return (seat_named(seat, names), tuple(seat_named(name, names) for name in earlier)), hands


def ranges_to_draw(solution: PushFold, seat: int | None) -> list[NamedRange]:
    """One seat's ranges; all at a small table; otherwise those of going in first, and any that are fixed."""
    chosen = [found for found in solution.ranges if not found.forced and seat in (None, found.seat)]
    if seat is None and len(solution.ev) > _FEW_SEATS:
        held = {found.seat for found in chosen if found.fixed and not found.all_in}
        chosen = [
            found
            for found in chosen
            if not found.all_in or (len(found.all_in) == 1 and held & {*found.all_in})
        ]
    return [NamedRange(_title(solution, found), found.range) for found in chosen]


def _title(solution: PushFold, found: PushRange) -> str:
    earlier = words.listed([solution.positions[seat] for seat in found.all_in])
    deed = f"calls {earlier}" if earlier else "pushes"
    return f"{solution.positions[found.seat]} {deed}{' (fixed)' if found.fixed else ''}"


def show(solution: PushFold, setup: Setup, seat: int | None) -> None:
    names, size = solution.positions, max(solution.ev) / 100
    percents = {
        (found.seat, found.all_in): "in" if found.forced else f"{found.percent:.1f}"
        for found in solution.ranges
    }
    table = new_table(
        ">Seat", "", ">Stack", f">Expected {'prize' if solution.unit == 'prize' else 'stack'}", ">Pushes %"
    )
    for number, name in enumerate(names):
        stack, ev = show_chips(setup.stacks[number], setup.scale), words.amount(solution.ev[number], size)
        table.add_row(str(number), name, stack, ev, percents.get((number, ()), ""))
    out.print(table, "")
    if len(names) > _FEW_SEATS:
        table = new_table("% calling", *(f">{name}" for name in names[1:]))
        table.padding = (0, 0, 0, 1)
        for pusher, name in enumerate(names[:-1]):
            table.add_row(name, *(percents.get((caller, (pusher,)), "") for caller in range(1, len(names))))
        out.print(table, "")
    print_grids(ranges_to_draw(solution, seat))
    out.print(f"\nGap to equilibrium: no seat can gain more than {solution.gap:.2g} ({solution.unit}).")
    if seat is None and len(names) > _FEW_SEATS:
        out.print("For a seat's calling ranges, add for example --seat BB.")
    if len(names) > _FEW_SEATS and any(found.forced and not found.all_in for found in solution.ranges):
        out.print("At most three players contest a pot, counting those who are all-in from posting.")
