"""`tankfold mine actions`."""

from tankfold.cli.mine.corpus import Source, accounts, opened, summary, with_source
from tankfold.cli.options import Json


@with_source
def command(
    *,
    source: Source,
    as_json: Json = False,
) -> None:
    """Count the folds, checks, calls, bets and raises on each street."""
    from dataclasses import asdict

    from tankfold.base.clock import Stopwatch
    from tankfold.base.plural import counted
    from tankfold.cli.output import new_table, out, print_json
    from tankfold.mining.columns import ACTIONS
    from tankfold.mining.frequencies import frequencies

    watch = Stopwatch()
    with opened(source, may_be_empty=True) as table:
        found = frequencies(table)
        if as_json:
            print_json(accounts(table) | asdict(found) | {"seconds": watch.seconds})
            return
        shown = new_table("Street", *(f">{action.capitalize()}" for action in ACTIONS), ">Of these, all-in")
        for street, counts in found.actions.items():
            numbers, total = [*counts.values(), sum(found.all_in[street].values())], sum(counts.values())
            shown.add_row(street, *(f"{number:,}" for number in numbers))
            if total:
                shown.add_row("", *(f"{number / total:.1%}" for number in numbers), style="dim")
        out.print(shown)
        out.print(f"{summary(table)}.")
        if table.totals.quits and not source.where:
            out.print(f"A player left in mid-hand {counted(table.totals.quits, 'time')}; that is not a fold.")
