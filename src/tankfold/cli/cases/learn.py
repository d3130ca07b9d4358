"""`tankfold cases learn`."""

from tankfold.cli.cases.shared import Histories, MaxCases, Players, told
from tankfold.cli.options import Db, Json, PathsOrStore


def command(
    paths: PathsOrStore = None,
    players: Players = None,
    max_cases: MaxCases = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Add the decisions in hand histories to the base. Those that it has already are passed over."""
    from dataclasses import asdict

    from tankfold.base.clock import Stopwatch
    from tankfold.base.plural import counted
    from tankfold.cases.learning import learn
    from tankfold.cases.library import save_all
    from tankfold.cli.output import out, print_json, warn
    from tankfold.cli.skipped import show_skipped

    watch, histories = Stopwatch(), Histories(paths, db, players or ())
    saved = save_all(db, learn(histories.read("Learning"), players or ()), max_cases)
    histories.check(saved.offered > 0)
    if saved.shown:
        warn(
            f"In {saved.shown:,} of these decisions the cards are known only from a showdown. "
            "They lack the folds, so the advisor uses them only as a last resort."
        )
    if as_json:
        skipped = list(map(asdict, histories.skipped))
        print_json(saved._asdict() | {"hands": histories.hands, "skipped": skipped, "seconds": watch.seconds})
        return
    show_skipped(histories.skipped)
    out.print(
        f"Read {counted(saved.offered, 'decision')} in {counted(histories.hands, 'hand')}. {told(saved)}"
    )
