"""`tankfold mine itemsets`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.cli.mine import corpus
from tankfold.cli.options import Json

if TYPE_CHECKING:
    from tankfold.mining.itemsets import Mined


@corpus.with_source
def command(
    name: corpus.PaperSet = None,
    typed: corpus.Typed = None,
    file: corpus.AttributeFile = None,
    support: Annotated[
        str | None, Option(metavar="N|N%", help="The rows that an itemset needs. Each set has a default.")
    ] = None,
    confidence: Annotated[
        float, Option(min=0, max=1, metavar="0..1", help="How often a rule must hold.")
    ] = 0.5,
    top: Annotated[
        int, Option(min=1, metavar="N", help="Show so many itemsets and rules; JSON has all.")
    ] = 10,
    exact_pot: corpus.ExactPot = False,
    *,
    source: corpus.Source,
    as_json: Json = False,
) -> None:
    """Find what goes together: frequent itemsets and association rules, by default for the paper's sets."""
    from tankfold.base.clock import Stopwatch
    from tankfold.cli.output import print_json
    from tankfold.mining.itemsets import mine, parse_support

    least = parse_support(support) if support else None
    sets = corpus.chosen_sets(name, file, typed, exact_pot)
    watch = Stopwatch()
    with corpus.opened(source) as table:
        found = {key: mine(table, one, support=least, confidence=confidence) for key, one in sets.items()}
        if as_json:
            documents = {key: _document(mined) for key, mined in found.items()}
            print_json(corpus.accounts(table) | {"sets": documents, "seconds": watch.seconds})
            return
    for mined in found.values():
        _show(mined, top)


def _document(mined: "Mined") -> dict[str, object]:
    return {
        "attributes": [attribute.words for attribute in mined.attributes.attributes],
        "rows": mined.rows,
        "unknown": mined.unknown,
        "support": mined.support,
        "itemsets": [itemset._asdict() for itemset in mined.itemsets],
        "rules": [rule._asdict() for rule in mined.rules],
    }


def _show(mined: "Mined", top: int) -> None:
    from tankfold.base.plural import counted
    from tankfold.cli.output import new_table, out, printable
    from tankfold.mining.itemsets import percent

    out.print(mined.attributes.title, style="bold")
    unknown = f" {mined.unknown:,} more are left out, as an attribute is unknown." if mined.unknown else ""
    found = f"{counted(len(mined.itemsets), 'itemset is', 'itemsets are')} in at least {mined.support:,}"
    out.print(f"{found} of {counted(mined.rows, 'row')}.{unknown}\n")
    itemsets = new_table("Together", ">Rows", ">Seen", ">Expected", ">Lift")
    for one in (mined.combined or mined.itemsets)[:top]:
        shares = percent(one.frequency), percent(one.expected)
        itemsets.add_row(printable(one.words), f"{one.rows:,}", *shares, f"{one.lift:.2f}")
    rules = new_table("Rule", ">Rows", ">Holds in", ">Usually", ">Lift")
    for rule in mined.rules[:top]:
        shares = percent(rule.confidence), percent(rule.usual)
        rules.add_row(printable(rule.words), f"{rule.rows:,}", *shares, f"{rule.lift:.2f}")
    for table in (itemsets, rules):
        if table.row_count:
            out.print(table, "")
