"""`tankfold starting-hands`."""

from typing import Annotated

from typer import Option

from tankfold.cli.options import Json


def command(
    opponents: Annotated[int, Option(metavar="N", help="Random hands to play against, 1 to 9.")] = 1,
    as_json: Json = False,
) -> None:
    """The 169 starting hands, ranked by equity."""
    from rich.columns import Columns

    from tankfold.cards.preflop import starting_hands
    from tankfold.cli.output import out, print_json

    ranking = starting_hands(opponents=opponents)
    if as_json:
        print_json({"opponents": opponents, "hands": [{"hand": h, "equity": e} for h, e in ranking.items()]})
        return
    out.print(f"All-in equity against {opponents} random hand{'s' * (opponents > 1)}:")
    lines = [f"{rank:3} {hand:3} {share:5.1%}" for rank, (hand, share) in enumerate(ranking.items(), 1)]
    out.print(Columns(lines, column_first=True, padding=(0, 2)))
