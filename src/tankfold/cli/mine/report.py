"""`tankfold mine report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tankfold.cli.mine import corpus
from tankfold.cli.options import Json, Seed


@corpus.with_source
def command(
    html: Annotated[Path | None, Option(metavar="FILE", help="By default a new mining-report.html.")] = None,
    typed: corpus.Typed = None,
    file: corpus.AttributeFile = None,
    exact_pot: corpus.ExactPot = False,
    seed: Seed = None,
    *,
    source: corpus.Source,
    as_json: Json = False,
) -> None:
    """Write frequencies, trees, itemsets and rules as one HTML page with charts."""
    from tankfold.base.clock import Stopwatch
    from tankfold.base.files import check_report_path, unused_name
    from tankfold.cli.output import out, print_json, printable
    from tankfold.mining.attributes import paper_sets

    page, sources = html or unused_name(Path("mining-report.html")), source.paths or []
    sets = paper_sets(exact_pot=exact_pot)
    check_report_path(page, sources)
    if own := corpus.own_attributes(file, typed):
        sets["own"] = own
    watch = Stopwatch()
    with corpus.opened(source, needed_next="tankfold.mining.report") as table:
        from tankfold.mining.report import investigate, write_report

        found = investigate(table, sets, seed=seed or 0, threads=source.threads)
        write_report(table, found, page, sources=sources, exact_pot=exact_pot)
        if as_json:
            scores = {
                name: {"accuracy": t.accuracy, "baseline": t.baseline} for name, t in found.trees.items()
            }
            print_json(
                corpus.accounts(table) | {"file": str(page), "trees": scores, "seconds": watch.seconds}
            )
        else:
            out.print(printable(f"Wrote {page} ({corpus.summary(table)})."), soft_wrap=True)
