"""`tankfold review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from tankfold.cli.filters import Filters, refuse_with_paths, with_filters
from tankfold.cli.options import ChartFiles, Db, Json, PathsOrStore, Payouts, RangeModelFile, Rules, Threads

if TYPE_CHECKING:
    from tankfold.study.review import Review


@with_filters
def command(
    paths: PathsOrStore = None,
    example: Annotated[bool, Option("--example", help="Review the bundled, simulated Sit&Go.")] = False,
    hero: Annotated[str | None, Option(metavar="NAME", help="By default, whoever saved the hands.")] = None,
    payouts: Payouts = None,
    charts: ChartFiles = None,
    ranges: RangeModelFile = None,
    budget: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Time for the solver; by default up to 25, or 120 for cash games."),
    ] = None,
    advisor: Annotated[
        str | None, Option(metavar="NAME", help="Compare every decision with this advisor alone.")
    ] = None,
    rules: Rules = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write a report with range grids.")] = None,
    top: Annotated[int, Option(min=0, metavar="N", help="How many mistakes to print.")] = 5,
    as_json: Json = False,
    threads: Threads = None,
    db: Db = None,
    last: Annotated[int | None, Option(metavar="N", help="How many stored hands; by default 1,000.")] = None,
    saved: Annotated[
        bool, Option("--saved", help="Show the results kept in the store; grade nothing.")
    ] = False,
    *,
    filters: Filters,
) -> None:
    """Find the decisions that cost the most, and why."""
    from tankfold.base.clock import Stopwatch
    from tankfold.base.errors import InputError
    from tankfold.base.files import check_report_path
    from tankfold.cli.advice_view import show_review
    from tankfold.cli.output import err, print_json, progress, warn
    from tankfold.cli.skipped import show_skipped
    from tankfold.cli.warm_up import compiling_solver
    from tankfold.study import example as bundled
    from tankfold.study.documents import review_document
    from tankfold.study.report import write_report
    from tankfold.study.review import review

    if example and paths:
        raise InputError("give either the hand histories to review, or --example")
    sources, note = (list(bundled.FILES), bundled.NOTE) if example else (paths or [], "")
    if sources:
        refuse_with_paths([*filters, *["last"] * (last is not None), *["saved"] * saved])
    if saved and any(option is not None for option in (payouts, charts, ranges, budget, advisor, rules)):
        raise InputError(
            "--saved grades nothing, so it takes no --payouts, --charts, --ranges, --budget, "
            "--advisor or --rules"
        )
    if html:
        check_report_path(html, sources)
    if note:
        warn(note)
    watch, solves = Stopwatch(), not (saved or advisor or rules)
    try:
        with compiling_solver(threads, wanted=solves and budget != 0), progress("Reviewing") as report:
            options: dict[str, Any] = {
                "payouts": payouts,
                "charts": charts,
                "ranges": ranges,
                "budget": budget,
            }
            options |= {"threads": threads, "progress": report, "advisor": advisor, "rules": rules}
            if sources:
                result = review(*sources, hero=hero, db=db, **options)
            else:
                result = _from_store(hero, filters, last, db, None if saved else options)
    except KeyboardInterrupt:
        if solves:
            more = "" if sources else " --saved shows the hands that were finished."
            warn(f"Stopped. The hands solved so far are kept; run the same command to go on.{more}")
        raise
    seconds = watch.seconds
    show_skipped(result.skipped, err)
    if html:
        write_report(result, html, note=note)
    if as_json:
        print_json(review_document(result) | {"seconds": seconds})
    else:
        show_review(result, top)
    if html:
        warn(f"Wrote {html}.")


def _from_store(
    hero: str | None, filters: Filters, last: int | None, db: str | None, options: dict[str, Any] | None
) -> "Review":
    from tankfold.base.errors import InputError
    from tankfold.store.database import open_store
    from tankfold.store.filters import Filter
    from tankfold.store.loading import holds_hands
    from tankfold.study.kept import kept_review
    from tankfold.study.stored import USUAL_HANDS, review_stored

    with open_store(db) as store:
        if store is None or not holds_hands(store):
            raise InputError("give the hand histories to review, or --example, or first use tankfold import")
    where, last = Filter(**filters), USUAL_HANDS if last is None else last
    if options is None:
        return kept_review(db, hero, where, last)
    return review_stored(hero=hero, where=where, last=last, db=db, **options)
