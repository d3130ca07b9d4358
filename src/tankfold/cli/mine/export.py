"""`tankfold mine export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tankfold.cli.mine import corpus
from tankfold.cli.options import Force, Json


@corpus.with_source
def command(
    *,
    out: Annotated[Path, Option("--out", metavar="FILE", help="Its ending tells the format, without --to.")],
    to: Annotated[str | None, Option("--to", metavar="parquet|csv|arff|df", help="The format.")] = None,
    columns: Annotated[str | None, Option(metavar="A,B,...", help="Only these, for CSV and ARFF.")] = None,
    name: corpus.PaperSet = None,
    typed: corpus.Typed = None,
    file: corpus.AttributeFile = None,
    exact_pot: corpus.ExactPot = False,
    force: Force = False,
    source: corpus.Source,
    as_json: Json = False,
) -> None:
    """Write the action table as Parquet, CSV, Weka's ARFF, or the itemsets of DF (by default --set broad)."""
    from tankfold.base.clock import Stopwatch
    from tankfold.base.errors import InputError
    from tankfold.base.files import check_output
    from tankfold.base.plural import counted
    from tankfold.cli import output
    from tankfold.mining import exports

    form = exports.format_of(out, to)
    chosen = exports.choose_columns(columns, form)
    if form != "df" and (name or typed or file or exact_pot):
        raise InputError("attributes are for the format df")
    if name and (typed or file):
        raise InputError("give either --set or your own attributes")
    *_, attributes = corpus.chosen_sets(name, file, typed, exact_pot).values()
    check_output(out, force=force, inputs=[*(source.paths or ()), *filter(None, [file])])
    watch = Stopwatch()
    with corpus.opened(source, may_be_empty=True) as table:
        if form == "df":
            rows = exports.write_df(table, out, attributes)
        elif form == "parquet":
            rows = exports.write_parquet(table, out)
        else:
            rows = (exports.write_csv if form == "csv" else exports.write_arff)(table, out, chosen)
        legend = [attribute.words for attribute in attributes.attributes if form == "df"]
        if as_json:
            written = {"file": str(out), "written": rows, "attributes": legend, "seconds": watch.seconds}
            output.print_json(corpus.accounts(table) | written)
            return
        lines = [f"{number:>2}  {words}" for number, words in enumerate(legend, 1)]
        lines.append(f"Wrote {counted(rows, 'row')} to {out} ({corpus.summary(table)}).")
        output.out.print(output.printable("\n".join(lines)), soft_wrap=True)
