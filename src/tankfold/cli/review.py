"""`tankfold review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tankfold.cli.options import ChartFiles, Json, Payouts, Threads


def command(
    paths: Annotated[
        list[Path] | None,
        Argument(
            metavar="PATH...", help="Hand histories and tournament summaries: files, folders, archives."
        ),
    ] = None,
    example: Annotated[bool, Option("--example", help="Review the bundled, simulated Sit&Go.")] = False,
    hero: Annotated[str | None, Option(metavar="NAME", help="By default, whoever saved the hands.")] = None,
    payouts: Payouts = None,
    charts: ChartFiles = None,
    budget: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Time for the solver; by default up to 25, or 120 for cash games."),
    ] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write a report with range grids.")] = None,
    top: Annotated[int, Option(min=0, metavar="N", help="How many mistakes to print.")] = 5,
    as_json: Json = False,
    threads: Threads = None,
) -> None:
    """Find the decisions that cost the most, and why."""
    from tankfold.base.clock import Stopwatch
    from tankfold.base.errors import InputError
    from tankfold.cli.advice_view import show_review
    from tankfold.cli.output import print_json, progress, warn
    from tankfold.cli.warm_up import compiling_solver
    from tankfold.study import example as bundled
    from tankfold.study.documents import review_document
    from tankfold.study.report import check_report_path, write_report
    from tankfold.study.review import review

    if example == bool(paths):
        raise InputError("give either the hand histories to review, or --example")
    sources, note = (paths, "") if paths else (list(bundled.FILES), bundled.NOTE)
    if html:
        check_report_path(html, sources)
    if note:
        warn(note)
    watch = Stopwatch()
    try:
        with compiling_solver(threads, wanted=budget != 0), progress("Reviewing") as report:
            result = review(
                *sources,
                hero=hero,
                payouts=payouts,
                charts=charts,
                budget=budget,
                threads=threads,
                progress=report,
            )
    except KeyboardInterrupt:
        warn("Stopped. The hands solved so far are kept; run the same command to go on.")
        raise
    seconds = watch.seconds
    for skipped in result.skipped:
        warn(f"Skipped {skipped}")
    if html:
        write_report(result, html, note=note)
    if as_json:
        print_json(review_document(result) | {"seconds": seconds})
    else:
        show_review(result, top)
    if html:
        warn(f"Wrote {html}.")
