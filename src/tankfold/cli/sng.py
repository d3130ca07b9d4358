"""`tankfold sng`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

from typer import Argument, Option

from tankfold.cli.arena import (
    Bots,
    Save,
    Scheduler,
    Strict,
    check_save,
    running,
    show_faults,
    with_rules,
)
from tankfold.cli.options import Force, Json, Payouts, Rules, Seed, Threads
from tankfold.cli.seats import check_cluster, seated

if TYPE_CHECKING:
    from tankfold.arena.paper import Replication
    from tankfold.arena.sng import SitAndGos

_BOTS = get_args(Bots)[1].help


def command(
    bots: Annotated[list[str] | None, Argument(metavar="[BOT]...", help=_BOTS)] = None,
    games: Annotated[
        int | None, Option(metavar="N", help="1,000 by default; with --paper, 10,000 for each experiment.")
    ] = None,
    stack: Annotated[str | None, Option(metavar="A", help="In chips, at the start; 200 by default.")] = None,
    blinds: Annotated[
        str, Option(metavar="SB/BB,...", help="The first level, or several, like 10/20,15/30,25/50/5.")
    ] = "1/2",
    ante: Annotated[str, Option(metavar="A", help="For the levels that name none.")] = "0",
    double_every: Annotated[
        int, Option(metavar="N", help="Hands in a level. After the last level the blinds double.")
    ] = 20,
    payouts: Payouts = None,
    paper: Annotated[
        bool,
        Option("--paper", help="In place of BOTs, rerun the experiments of Henstra and van der Zwan (2007)."),
    ] = False,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the result: .png, .svg or .pdf.")] = None,
    rules: Rules = None,
    strict: Strict = False,
    save: Save = None,
    force: Force = False,
    scheduler: Scheduler = None,
    as_json: Json = False,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Play Sit&Go tournaments among bots, and give their places and ROI."""
    from tankfold.arena.paper import Replication, replicate
    from tankfold.arena.sng import sng
    from tankfold.base.clock import Stopwatch
    from tankfold.base.errors import InputError
    from tankfold.cli.output import warn
    from tankfold.cli.plots import check_plot

    if paper:
        for name, value in {
            "BOT": bots or None,
            "--stack": stack,
            "--payouts": payouts,
            "--save": save,
        }.items():
            if value is not None:
                raise InputError(f"--paper plays the paper's own tables, so it takes no {name}")
    elif not bots:
        raise InputError("name 2 to 10 bots, like `tankfold sng simple call random`, or give --paper")
    check_plot(plot)
    check_save(save, force)
    bots = with_rules(bots or [], rules)
    check_cluster(bots or [], scheduler)
    with running("Playing", threads, scheduler) as options, seated(bots, is_tournament=True) as seats:
        watch = Stopwatch()
        given = {"games": games, "stack": stack, "seed": seed}
        options |= {"blinds": blinds, "ante": ante, "double_every": double_every}
        options |= {name: value for name, value in given.items() if value is not None}
        result = (
            replicate(**options)
            if paper
            else sng(seats, payouts=payouts, strict=strict, save=save, **options)
        )
        seconds = watch.seconds
    if isinstance(result, Replication):
        _report_paper(result, seconds, as_json, plot)
    else:
        _report(result, seconds, as_json, plot)
    if plot:
        warn(f"Wrote {plot}.")


def _report(result: "SitAndGos", seconds: float, as_json: bool, plot: Path | None) -> None:
    from tankfold.arena.documents import sng_document
    from tankfold.cli.output import print_json
    from tankfold.cli.sng_view import show

    show_faults(result.faults, [(score.bot, score.faults) for score in result.results])
    if plot:
        from tankfold.cli.sng_plot import plot_places

        plot_places(result, plot)
    if as_json:
        print_json(sng_document(result) | {"seconds": seconds})
    else:
        show(result)


def _report_paper(replication: "Replication", seconds: float, as_json: bool, plot: Path | None) -> None:
    from tankfold.cli.output import print_json
    from tankfold.cli.sng_view import show_replication

    if plot:
        from tankfold.cli.sng_plot import plot_replication

        plot_replication(replication, plot)
    if as_json:
        print_json(_paper_document(replication) | {"seconds": seconds})
    else:
        show_replication(replication)


def _paper_document(replication: "Replication") -> dict[str, object]:
    from tankfold.arena.documents import sng_document

    experiments = [
        {"title": rerun.experiment.title, "stack": rerun.experiment.stack, "paper": rerun.experiment.places}
        | sng_document(rerun.result)
        for rerun in replication.reruns
    ]
    findings = [
        finding._asdict() | {"figures": [figure._asdict() for figure in finding.figures]}
        for finding in replication.findings
    ]
    return {
        "games": replication.games,
        "hands": replication.hands,
        "experiments": experiments,
        "findings": findings,
        "seed": replication.seed,
    }
