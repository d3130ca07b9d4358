"""`tankfold mine prepare`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tankfold.cli.mine import export
from tankfold.cli.mine.corpus import Force, Scheduler, Sources, Where
from tankfold.cli.options import Db, Json, Threads


def command(
    paths: Sources = None,
    out: Annotated[Path, Option("--out", metavar="FILE", help="The table.")] = Path("actions.parquet"),
    force: Force = False,
    where: Where = "",
    scheduler: Scheduler = None,
    threads: Threads = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Read hands once into a Parquet table, which these commands then take in their place."""
    export.command(
        paths,
        out=out,
        to="parquet",
        force=force,
        where=where,
        scheduler=scheduler,
        threads=threads,
        db=db,
        as_json=as_json,
    )
