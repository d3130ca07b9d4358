"""`tankfold stats`."""

import atexit
import gc
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tankfold.cli.filters import Filters, with_filters
from tankfold.cli.options import Db, Force, Json


@with_filters
def command(
    player: Annotated[str | None, Argument(metavar="[PLAYER]", help="By default, everybody.")] = None,
    mine: Annotated[bool, Option("--mine", help="Whoever saved each hand, under any name.")] = False,
    by: Annotated[
        list[str] | None,
        Option(
            metavar="WAY,...", help="Break down by position, stakes, players, depth, date, month or year."
        ),
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the winnings: .png, .svg or .pdf.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the figures for a spreadsheet.")] = None,
    force: Force = False,
    top: Annotated[int, Option(min=1, metavar="N", help="How many players to print.")] = 20,
    db: Db = None,
    as_json: Json = False,
    *,
    filters: Filters,
) -> None:
    """Tracker statistics, player types, win rates and tournament ROI of the stored hands."""
    from tankfold.base.clock import Stopwatch
    from tankfold.base.files import check_output, write_csv
    from tankfold.cli.output import print_json, warn
    from tankfold.cli.plots import plot_format
    from tankfold.cli.stats_view import most_seen, show_stats
    from tankfold.learn.players.stored import types_of, with_types
    from tankfold.store.database import locate
    from tankfold.store.documents import stats_document, stats_rows
    from tankfold.store.filters import Filter
    from tankfold.store.stats import stats

    atexit.register(gc.freeze)  # collecting SQLAlchemy's objects at exit takes as long as the work
    store = Path(locate(db)[1])
    if plot:
        plot_format(plot)
        check_output(plot, force=True, inputs=[store])
    if csv:
        check_output(csv, force=force, inputs=[store, plot or store])
    watch, where = Stopwatch(), Filter(**filters)
    result = stats(player, mine=mine, where=where, by=by or (), db=db)
    shown = result.players if as_json or csv else most_seen(result, top)
    types = types_of([(one.site, one.name) for one in shown], player, mine, where, db)
    seconds = watch.seconds
    if plot:
        from tankfold.cli.winnings_plot import plot_winnings
        from tankfold.store.series import series

        plot_winnings(series(player, mine=mine or player is None, where=where, db=db), plot)
    if csv:
        write_csv(csv, stats_rows(result, types), digits=15)
    if as_json:
        print_json(with_types(stats_document(result), types) | {"seconds": seconds})
    else:
        show_stats(result, types, in_detail=player is not None or mine, is_filtered=bool(filters), top=top)
    for path in filter(None, (plot, csv)):
        warn(f"Wrote {path}.")
