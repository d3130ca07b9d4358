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
    from tankfold.expert.quantities import FACTS, QUANTITIES, is_flag
    from tankfold.expert.situation import Situation
    from tankfold.game.spot import Spot

    now = None if spot is None else Situation(Spot.parse(spot))
    rows = [
        {
            "names": quantity.names,
            "meaning": "after the flop: " * quantity.after_flop + quantity.meaning,
            "words": ["yes", "no"] if is_flag(quantity) else list(quantity.words),
            "value": quantity.show(value) if now and (value := quantity.measure(now)) is not None else None,
        }
        for quantity in QUANTITIES
    ]
    if as_json:
        print_json({"quantities": rows, "facts": FACTS})
        return
    table, facts = new_table("Quantity", "Meaning", "Here" if now else "Values"), new_table("Fact", "Meaning")
    for quantity, row in zip(QUANTITIES, rows, strict=True):
        last = row["value"] if now else ", ".join(row["words"] or ())
        table.add_row("\n".join(quantity.names), str(row["meaning"]), str(last or ""))
    for fact in FACTS.items():
        facts.add_row(*fact)
    out.print(table, "Amounts are in big blinds. A quantity of yes or no is a fact too.", "", facts, sep="\n")
