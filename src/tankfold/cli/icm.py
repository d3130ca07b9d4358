"""`tankfold icm`."""

from typing import Annotated

from typer import Option

from tankfold.cli.options import Json


def command(
    stacks: Annotated[str, Option(metavar="A,B,...", help="The chips of every player left.")],
    payouts: Annotated[str, Option(metavar="P,Q,...", help="Prizes from first place down, like 50,30,20.")],
    as_json: Json = False,
) -> None:
    """What stacks are worth in prize money."""
    from tankfold.base.amounts import parse_amounts
    from tankfold.bots.words import amount
    from tankfold.cli.output import new_table, out, print_json
    from tankfold.game.icm import icm

    values = icm(stacks, payouts)
    if as_json:
        print_json({"equity": values})
        return
    chips = parse_amounts(stacks, "stacks", shares=True)
    table = new_table(">Seat", ">Stack", ">Of the chips", ">Worth", ">Of the prizes")
    for seat, (stack, value) in enumerate(zip(chips, values, strict=True)):
        worth = amount(value, max(values) / 100)
        table.add_row(
            str(seat), f"{stack:,f}", f"{stack / sum(chips):.1%}", worth, f"{value / sum(values):.1%}"
        )
    out.print(table)
