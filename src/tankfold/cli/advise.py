"""`tankfold advise`."""

from typing import Annotated

from typer import Argument, Option

from tankfold.cli.options import (
    Ante,
    BigBlindAnte,
    ChartFiles,
    Db,
    Json,
    Payouts,
    RangeModelFile,
    Rules,
    Threads,
)


def command(
    cards: Annotated[str, Argument(metavar="CARDS", help="Your two cards, or a whole spot as text.")],
    stacks: Annotated[
        str | None, Option(metavar="A,B,...", help="Before blinds and antes, in preflop order.")
    ] = None,
    blinds: Annotated[str | None, Option(metavar="SB/BB", help="The small and big blind.")] = None,
    ante: Ante = None,
    big_blind_ante: BigBlindAnte = None,
    actions: Annotated[
        str | None, Option(metavar="TEXT", help='From the start of the hand: "fold, raise 600, all-in".')
    ] = None,
    board: Annotated[str | None, Option(metavar="CARDS", help="The cards on the table.")] = None,
    payouts: Payouts = None,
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
    from tankfold.bots.advisors import advise
    from tankfold.cli.advice_view import show_advice
    from tankfold.cli.output import print_json
    from tankfold.game.spot import Spot
    from tankfold.study.documents import advice_document

    spot = Spot.parse(
        cards,
        stacks=stacks,
        blinds=blinds,
        ante=ante,
        big_blind_ante=big_blind_ante,
        actions=actions,
        board=board,
        payouts=payouts,
        labels=None if labels is None else labels.split(","),
    )
    advice = advise(
        spot,
        advisor=advisor,
        versus=versus,
        charts=charts,
        budget=budget,
        threads=threads,
        db=db,
        rules=rules,
        ranges=ranges,
    )
    if as_json:
        print_json(advice_document(advice))
    else:
        show_advice(spot, advice)
