"""`tankfold pushfold`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tankfold.cli.options import Ante, BigBlindAnte, Blinds, Json, Payouts, Stacks

_FIX = (
    "Hold a range still and see the best reply. WHO is a seat or position for all its decisions, BTN:first "
    "when nobody is in before it, or BB:CO,BTN after those went in. May be repeated."
)


def command(
    stacks: Stacks,
    blinds: Blinds,
    ante: Ante = None,
    big_blind_ante: BigBlindAnte = None,
    payouts: Payouts = None,
    fix: Annotated[list[str] | None, Option(metavar="WHO=RANGE", help=_FIX)] = None,
    seat: Annotated[
        str | None, Option(metavar="WHO", help="Draw every range of this seat or position.")
    ] = None,
    target: Annotated[
        float | None, Option(metavar="GAP", help="Stop at this gap, in the answer's unit.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the grids: .png, .svg or .pdf.")] = None,
    as_json: Json = False,
) -> None:
    """Push/fold equilibrium, in chips or prize money."""
    from tankfold.base.clock import Stopwatch
    from tankfold.cli import grids, pushfold_view
    from tankfold.cli.output import print_json, warn
    from tankfold.cli.plots import check_plot
    from tankfold.features.position import positions, seat_named
    from tankfold.game.spot_text import read_setup
    from tankfold.solve.pushfold import pushfold
    from tankfold.solve.pushfold_report import pushfold_report

    watch = Stopwatch()
    setup = read_setup({"stacks": stacks, "blinds": blinds})
    names = positions(setup)
    chosen = None if seat is None else seat_named(seat, names)
    check_plot(plot)
    solution = pushfold(
        stacks,
        blinds,
        ante=ante or 0,
        big_blind_ante=big_blind_ante or 0,
        payouts=payouts,
        fixed=dict(pushfold_view.read_fix(text, names) for text in fix or []),
        target=target,
    )
    seconds = watch.seconds
    if plot:
        terms = {"Stacks": stacks, "blinds": blinds, "ante": ante or big_blind_ante, "prizes": payouts}
        title = ", ".join(f"{name} {value}" for name, value in terms.items() if value)
        grids.plot_grids(pushfold_view.ranges_to_draw(solution, chosen), title, plot)
        warn(f"Drew {plot}.")
    if as_json:
        print_json(pushfold_report(solution) | {"seconds": seconds})
    else:
        pushfold_view.show(solution, setup, chosen)
