"""`tankfold drill`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tankfold.cli.options import ChartFiles, Db, Payouts, Seed, Threads
from tankfold.study.drills import Prizes, Source


def command(
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="[PATH]...", help="Hand histories to review, whose mistakes are added."),
    ] = None,
    example: Annotated[bool, Option("--example", help="Practise the bundled example's mistakes.")] = False,
    source: Annotated[
        Source | None, Option(help="By default your mistakes, or push/fold spots if there are none.")
    ] = None,
    kind: Annotated[
        str | None, Option(metavar="WORDS", help="Only mistakes in such spots, like shove or river.")
    ] = None,
    variations: Annotated[bool, Option("--variations", help="Only variations of the mistakes.")] = False,
    players: Annotated[
        str | None, Option(metavar="N|A-B", help="Of push/fold spots; by default 2-6.")
    ] = None,
    depth: Annotated[
        str | None, Option(metavar="N|A-B", help="Your big blinds in push/fold spots; by default 4-15.")
    ] = None,
    prizes: Annotated[Prizes | None, Option(help="What push/fold spots are played for.")] = None,
    questions: Annotated[int | None, Option(min=0, metavar="N", help="Stop after this many.")] = None,
    hero: Annotated[str | None, Option(metavar="NAME", help="By default, whoever saved the hands.")] = None,
    payouts: Payouts = None,
    charts: ChartFiles = None,
    budget: Annotated[
        float | None, Option(metavar="SECONDS", help="Time for the solver in the review of the files.")
    ] = None,
    show: Annotated[bool, Option("--progress", help="Show the progress, and ask nothing.")] = False,
    as_json: Annotated[bool, Option("--json", help="The same, as one JSON document.")] = False,
    reset: Annotated[
        bool, Option("--reset", help="Forget all answers, and the mistakes added from files.")
    ] = False,
    seed: Seed = None,
    threads: Threads = None,
    db: Db = None,
) -> None:
    """Practise your own mistakes, variations of them, and push/fold spots."""
    import time
    from dataclasses import asdict
    from random import Random

    from tankfold.base.errors import InputError
    from tankfold.bots.advisors import Context
    from tankfold.cli import drill_dialogue
    from tankfold.cli.output import print_json, warn
    from tankfold.study import example as bundled
    from tankfold.study.drills import progress
    from tankfold.study.drills.asking import Course
    from tankfold.study.drills.dealing import Tables

    wishes: dict[str, tuple[Any, Source]] = {
        "--example": (example, "example"),
        "PATH": (paths, "mistakes"),
        "--players, --depth or --prizes": (players or depth or prizes, "pushfold"),
        f"--source {source}": (source, source or "mistakes"),
    }
    asked = {name: words for words, (given, name) in wishes.items() if given}
    if len(asked) > 1:
        raise InputError(f"choose one thing to practise, not {' with '.join(asked.values())}")
    if "pushfold" in asked and (kind or variations):
        raise InputError("--kind and --variations are for mistakes, not for random push/fold spots")
    if not paths and any(option is not None for option in (hero, payouts, budget)):
        raise InputError("--hero, --payouts and --budget are for the review of files; give their paths")
    if reset and (asked or kind):
        raise InputError("--reset forgets the progress of every source; give it alone")
    tables, context = (
        Tables.parse(players, depth, prizes),
        Context.load(charts, None, 0, threads, db, None, None),
    )

    if reset:
        progress.reset(db)
        warn("The drills start afresh. Your hands and their reviews are untouched.")
    state = progress.progress(time.time(), db)
    chosen = next(iter(asked), "mistakes" if kind or variations else state.usual_source)
    if chosen == "example":
        warn(bundled.NOTE)
    if paths or (chosen == "example" and not state.sources[chosen].spots):
        options = {"hero": hero, "payouts": payouts, "charts": charts, "budget": budget, "threads": threads}
        _add(paths or list(bundled.FILES), chosen, db, options)
        state = progress.progress(time.time(), db)
    if as_json:
        print_json(asdict(state))
    elif show:
        drill_dialogue.show_progress(state, time.time())
    elif not reset and questions != 0:
        if paths and not state.sources[chosen].spots:
            chosen = "pushfold"
        if chosen == "pushfold" and "pushfold" not in asked:
            warn("There are no mistakes of yours yet, so these are random push/fold spots.")
            warn("Add some with tankfold drill PATH, or try tankfold drill --example.")
        course = Course(source=chosen, kind=kind or "", variations=variations, tables=tables)
        drill_dialogue.practise(course, context, Random(seed), questions, db)


def _add(paths: list[Path], source: Source, db: str | None, options: dict[str, Any]) -> None:
    from tankfold.base.plural import counted
    from tankfold.cli.output import err, progress, warn
    from tankfold.cli.skipped import show_skipped
    from tankfold.cli.warm_up import compiling_solver
    from tankfold.study.drills.mistakes import add_review
    from tankfold.study.review import review

    with compiling_solver(options["threads"], wanted=options["budget"] != 0), progress("Reviewing") as report:
        result = review(*paths, progress=report, **options)
    show_skipped(result.skipped, err)
    for note in result.assumptions:
        warn(note)
    found, new = add_review(result, source, db)
    warn(f"Found {counted(found, 'mistake')} in {counted(result.hands, 'hand')}; {new:,} new to the drills.")
