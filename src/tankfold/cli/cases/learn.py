"""`tankfold cases learn`."""

from tankfold.cli.cases.shared import USUAL_LIMIT, Histories, Limit, Players, told
from tankfold.cli.options import Db, Json, PathsOrStore


def command(
    paths: PathsOrStore = None,
    players: Players = None,
    limit: Limit = USUAL_LIMIT,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Add the decisions in hand histories to the base. Those that it has already are passed over."""
    from dataclasses import asdict

    from tankfold.base.clock import Stopwatch
    from tankfold.base.plural import counted
    from tankfold.cases.learning import cases_of, known_seats
    from tankfold.cases.library import save_all
    from tankfold.cli.output import out, print_json
    from tankfold.cli.skipped import show_skipped

    watch, histories = Stopwatch(), Histories(paths, db, players or ())
    saved = save_all(
        db, (cases_of(hand, known_seats(hand, players or ())) for hand in histories.read("Learning")), limit
    )
    histories.check(saved.offered > 0)
    if as_json:
        skipped = list(map(asdict, histories.skipped))
        print_json(saved._asdict() | {"hands": histories.hands, "skipped": skipped, "seconds": watch.seconds})
        return
    show_skipped(histories.skipped)
    out.print(
        f"Read {counted(saved.offered, 'decision')} in {counted(histories.hands, 'hand')}. {told(saved)}"
    )
