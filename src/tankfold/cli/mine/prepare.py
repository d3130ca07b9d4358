"""`tankfold mine prepare`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tankfold.cli.mine import export
from tankfold.cli.mine.corpus import Source, with_source
from tankfold.cli.options import Force, Json


@with_source
def command(
    out: Annotated[Path, Option("--out", metavar="FILE", help="The table.")] = Path("actions.parquet"),
    force: Force = False,
    *,
    source: Source,
    as_json: Json = False,
) -> None:
    """Read hands once into a Parquet table, which these commands then take in their place."""
    export.command(out=out, to="parquet", force=force, as_json=as_json, **vars(source))
