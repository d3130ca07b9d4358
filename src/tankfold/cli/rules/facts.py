"""`tankfold rules facts`."""

from typing import Annotated

from typer import Argument

from tankfold.cli.options import Json


def command(
    spot: Annotated[str | None, Argument(metavar="[SPOT]", help="Give their values in this spot.")] = None,
    as_json: Json = False,
) -> None:
    """List the quantities and facts that rules can use."""
    from tankfold.cli.output import new_table, out, print_json
    from tankfold.expert.glossary import quantities
    from tankfold.expert.quantities import FACTS
    from tankfold.game.spot import Spot

    now = None if spot is None else Spot.parse(spot)
    rows = quantities(now)
    if as_json:
        print_json({"quantities": rows, "facts": FACTS})
        return
    table, facts = new_table("Quantity", "Meaning", "Here" if now else "Values"), new_table("Fact", "Meaning")
    for row in rows:
        last = row["value"] if now else ", ".join(row["words"])
        table.add_row("\n".join(row["names"]), row["meaning"], last or "")
    for fact in FACTS.items():
        facts.add_row(*fact)
    out.print(table, "Amounts are in big blinds. A quantity of yes or no is a fact too.", "", facts, sep="\n")
