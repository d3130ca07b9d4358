"""`tankfold cases forget`."""

from typing import Annotated

from typer import Option

from tankfold.base.errors import InputError
from tankfold.cli.cases.shared import Players
from tankfold.cli.options import Db, Json


def command(
    players: Players = None,
    own: Annotated[bool, Option("--own", help="The bot's own play.")] = False,
    everything: Annotated[bool, Option("--all", help="Every case. Hands and reviews stay.")] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Remove cases from the base."""
    from tankfold.base.plural import counted
    from tankfold.cases.case import OWN
    from tankfold.cases.library import forget, forget_all
    from tankfold.cli.output import out, print_json

    if everything == bool(players or own):
        raise InputError("say what to forget: --player NAME or --own, or else --all")
    if everything:
        forget_all(db)
        left, message = 0, "The base is empty."
    else:
        saved = forget(db, players or (), OWN if own else None)
        left, message = (
            saved.cases,
            f"Removed {counted(saved.removed, 'case')}; the base has {saved.cases:,}.",
        )
    if as_json:
        print_json({"cases": left})
    else:
        out.print(message)
