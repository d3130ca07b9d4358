"""The Python face of `mine prepare`."""

import logging
from concurrent.futures import Executor
from pathlib import Path

from tankfold.base.extras import require
from tankfold.base.files import check_output


def prepare_actions(
    *paths: str | Path, out: str | Path, threads: int | None = 1, executor: Executor | None = None
) -> int:
    """Write the action table of these hands to the Parquet file `out`, and return the number of its rows.

    Hands that cannot be read are logged as warnings. More `threads` than one are processes, which need a
    script to guard its `__main__`.
    """
    require("mining", "prepare_actions")
    from tankfold.mining.exports import write_parquet
    from tankfold.mining.parquet import is_parquet
    from tankfold.mining.table import open_table

    sources, target = [Path(path) for path in paths], Path(out)
    check_output(target, force=is_parquet(target), inputs=sources)
    with open_table(sources, threads=threads, executor=executor) as table:
        for item in table.skipped:
            logging.getLogger(__name__).warning("Skipped %s", item)
        return write_parquet(table, target)
