"""`tankfold advise`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tankfold.cli.options import (
    Actions,
    Ante,
    BigBlindAnte,
    ChartFiles,
    Db,
    Json,
    LayoutName,
    MaybeBlinds,
    MaybeBoard,
    MaybeStacks,
    Payouts,
    RangeModelFile,
    Rules,
    Threads,
)


def command(
    cards: Annotated[
        str | None, Argument(metavar="[CARDS]", help="Your two cards, or a whole spot as text.")
    ] = None,
    stacks: MaybeStacks = None,
    blinds: MaybeBlinds = None,
    ante: Ante = None,
    big_blind_ante: BigBlindAnte = None,
    actions: Actions = None,
    board: MaybeBoard = None,
    payouts: Payouts = None,
    image: Annotated[
        Path | None, Option(metavar="FILE", help="A screenshot of your turn. What you type comes before it.")
    ] = None,
    layout: LayoutName = None,
    corrections: Annotated[
        list[str] | None,
        Option("--set", metavar="FIELD=VALUE", help="Correct the image: pot=300, 3.stack=1200, dealer=2."),
    ] = None,
    advisor: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="pushfold, chart, solver, odds or any built-in bot; by default the first that applies.",
        ),
    ] = None,
    versus: Annotated[
        str | None, Option(metavar="RANGE", help="The opponent's range, if you have a read.")
    ] = None,
    charts: ChartFiles = None,
    ranges: RangeModelFile = None,
    rules: Rules = None,
    labels: Annotated[
        str | None, Option(metavar="A,B,...", help="Each seat's colour label or rating, for rules.")
    ] = None,
    budget: Annotated[float, Option(metavar="SECONDS", help="About how long the solver may take.")] = 10,
    as_json: Json = False,
    threads: Threads = None,
    db: Db = None,
) -> None:
    """What to do in one situation, and why."""
    from tankfold.base.errors import InputError
    from tankfold.bots.advisors import advise
    from tankfold.cli.advice_view import show_advice
    from tankfold.cli.output import print_json
    from tankfold.game.spot import Spot
    from tankfold.study.documents import advice_document

    typed: dict[str, Any] = {
        "stacks": stacks,
        "blinds": blinds,
        "ante": ante,
        "big_blind_ante": big_blind_ante,
    }
    typed |= {"actions": actions, "board": board, "payouts": payouts}
    options: dict[str, Any] = {"advisor": advisor, "versus": versus, "charts": charts, "rules": rules}
    options |= {"budget": budget, "threads": threads, "db": db, "ranges": ranges}
    if image:
        from tankfold.study.screenshot import advise_on_image

        if labels is not None:
            raise InputError("with --image, give a seat's label like --set 3.label=purple")
        given = {
            name.replace("_", "-"): text
            for name, text in (typed | {"hero": cards}).items()
            if text is not None
        }
        spot, advice = advise_on_image(image, layout, corrections or [], given, options)
    elif cards is None or layout or corrections:
        raise InputError("--layout and --set go with --image" if cards else "give your CARDS, or an --image")
    else:
        spot = Spot.parse(cards, labels=None if labels is None else labels.split(","), **typed)
        advice = advise(spot, **options)
    if as_json:
        print_json(advice_document(advice) | {"spot": str(spot)})
    else:
        show_advice(spot, advice)
