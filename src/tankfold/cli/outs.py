"""`tankfold outs`."""

from typing import Annotated

from typer import Argument, Option

from tankfold.cli.options import Json


def command(
    cards: Annotated[str, Argument(metavar="CARDS", help="Your two cards, like 7c8c.")],
    board: Annotated[str, Option(metavar="CARDS", help="The flop, or the flop and turn.")],
    pot: Annotated[str | None, Option(metavar="A", help="The pot, with the bet to call.")] = None,
    to_call: Annotated[str | None, Option(metavar="A", help="What a call costs.")] = None,
    as_json: Json = False,
) -> None:
    """Draws, outs and pot odds."""
    from tankfold.base.amounts import parse_amount
    from tankfold.base.errors import InputError
    from tankfold.cards.card import NAMES
    from tankfold.cli.output import out, print_json
    from tankfold.features.draws import outs
    from tankfold.features.price import pot_odds

    if (pot is None) != (to_call is None):
        raise InputError("pot odds need both --pot and --to-call")
    found, price = outs(cards, board), None
    if pot is not None and to_call is not None:
        price = pot_odds(float(parse_amount(to_call, "--to-call")), float(parse_amount(pot, "--pot")))
    draws = {name: [NAMES[card] for card in drawn] for name, drawn in found.draws.items()}
    if as_json:
        chances = {"next_card": found.next_card, "by_river": found.by_river, "pot_odds": price}
        print_json(
            {"made": found.made, "outs": [NAMES[card] for card in found.cards], "draws": draws, **chances}
        )
        return
    out.print(f"You have {found.made}.")
    for name, drawn in found.draws.items():
        out.print(f"  {name}{'' if drawn[0] in found.cards else ' (not counted)'}: {' '.join(draws[name])}")
    hits = f"{found.next_card:.1%} on the next card, {found.by_river:.1%} by the river"
    out.print(f"Outs: {len(found)}. They hit {hits}.")
    if price is not None:
        out.print(f"The call needs {price:.1%} to break even.")
