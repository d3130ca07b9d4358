"""`tankfold flop-table`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tankfold.cli.options import Force, Json, Threads


def command(
    path: Annotated[Path, Option("--out", metavar="FILE", help="The CSV file; .gz compresses it.")],
    hands: Annotated[str, Option(metavar="RANGE", help="Only these starting hands.")] = "random",
    opponents: Annotated[str, Option(metavar="N,...", help="A column for each of these.")] = "1,2,3",
    force: Force = False,
    as_json: Json = False,
    threads: Threads = None,
) -> None:
    """Export each starting hand's odds on every flop."""
    from tankfold.base.amounts import parse_amounts
    from tankfold.base.clock import Stopwatch
    from tankfold.base.errors import InputError
    from tankfold.base.files import check_output
    from tankfold.cards.flops import write_flop_table
    from tankfold.cards.ranges import Range
    from tankfold.cli.output import out, print_json, printable, progress

    counts = parse_amounts(opponents, "--opponents")
    if any(count % 1 for count in counts):
        raise InputError(f"--opponents: {opponents} must be whole numbers")
    check_output(path, force=force)
    watch = Stopwatch()
    with progress("Flops") as report:
        rows = write_flop_table(path, Range.parse(hands), [int(count) for count in counts], threads, report)
    if as_json:
        print_json({"rows": rows, "seconds": watch.seconds})
    else:
        out.print(printable(f"Wrote {rows:,} rows to {path}."), soft_wrap=True)
        if max(counts) > 1:
            out.print("Against one opponent the odds are exact. Against more they can be some points high.")
