"""What the commands on the action table share: their options, opening it, and accounting for its hands."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tankfold.base.errors import InputError
from tankfold.base.extras import require
from tankfold.base.plural import counted
from tankfold.cli.groups import grouped
from tankfold.cli.options import Db, Threads

if TYPE_CHECKING:
    from tankfold.mining.attributes import AttributeSet
    from tankfold.mining.table import ActionTable

_SKIPPED_SHOWN = 20
_MANY_HANDS = 6000  # fewer are read in this process

Sources = Annotated[
    list[Path] | None,
    Argument(metavar="[PATH]...", help="Hand histories, or tables of `mine prepare`. By default the store."),
]
Where = Annotated[
    str, Option(metavar="SQL", show_default=False, help="Only the actions that meet this, like players=6.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Replay the hands on the Dask cluster at this address.")
]
PaperSet = Annotated[
    str | None, Option("--set", metavar="cards|stacks|broad", help="One of the paper's sets of attributes.")
]
Typed = Annotated[
    list[str] | None,
    Option("--attribute", metavar="'WORDS: SQL'", help="One of your own, like 'a big pot: pot > stack'."),
]
AttributeFile = Annotated[
    Path | None, Option("--attributes", metavar="FILE", help="Your own attributes, one on each line.")
]
ExactPot = Annotated[
    bool,
    Option("--exact-pot", help="In the paper's sets, use the exact pot, not that at the street's start."),
]


@dataclass(frozen=True)
class Source:
    """The hands of the table, and what reads them."""

    paths: Sources = None
    where: Where = ""
    scheduler: Scheduler = None
    threads: Threads = None
    db: Db = None

    def __post_init__(self) -> None:
        require("mining", "tankfold mine")


with_source = grouped("source", Source)


@contextmanager
def opened(
    source: Source,
    *,
    may_be_empty: bool = False,
    needed_next: str = "",
) -> Iterator["ActionTable"]:
    """The table. What was skipped, and any copies, are reported on stderr.

    The module `needed_next` takes seconds to import, so that is done while other processes read the hands.
    """
    from concurrent.futures import ThreadPoolExecutor
    from importlib import import_module

    from tankfold.arena.cluster import connected
    from tankfold.cli.output import progress, warn
    from tankfold.mining.table import open_table

    hands = None
    if not source.paths:
        from tankfold.store.filters import Filter
        from tankfold.store.loading import stored_hands

        hands = stored_hands(source.db, Filter())
    waiting = [needed_next] if needed_next and source.threads != 1 else []

    def note(done: int) -> None:
        report(done, None)
        if done > _MANY_HANDS and waiting:
            importer.submit(import_module, waiting.pop())

    with ExitStack() as stack:
        with (
            ThreadPoolExecutor(1) as importer,
            connected(source.scheduler) if source.scheduler else nullcontext() as executor,
            progress("Reading hands", in_logs=True) as report,
        ):
            table = stack.enter_context(
                open_table(
                    source.paths or [],
                    hands=hands,
                    where=source.where,
                    threads=source.threads,
                    executor=executor,
                    progress=note,
                )
            )
        for item in table.skipped[:_SKIPPED_SHOWN]:
            warn(f"Skipped {item}")
        if len(table.skipped) > _SKIPPED_SHOWN:
            warn(f"... and more, {table.totals.dropped:,} in all; --json lists them.")
        if table.repeats:
            copies = counted(table.repeats, "hand is a copy", "hands are copies")
            warn(f"{copies} of another, and counted again. The store, from `tankfold import`, has each once.")
        if not (table.size or may_be_empty):
            raise InputError("the hands have no actions")
        yield table


def accounts(table: "ActionTable") -> dict[str, object]:
    """The fields that every JSON document has."""
    return {
        "hands": table.hands,
        "rows": table.size,
        "repeats": table.repeats,
        "quits": table.totals.quits,
        "dropped": table.totals.dropped,
        "skipped": [asdict(item) for item in table.skipped],
    }


def summary(table: "ActionTable") -> str:
    return (
        f"{counted(table.size, 'action')} in {counted(table.hands, 'hand')}; {table.totals.dropped:,} dropped"
    )


def own_attributes(file: Path | None, typed: list[str] | None) -> "AttributeSet | None":
    """Checked before any hand is read."""
    from tankfold.mining.attributes import own_set
    from tankfold.mining.table import rehearsal

    if not (file or typed):
        return None
    with rehearsal() as connection:
        return own_set(connection, file, typed or ())


def chosen_sets(
    name: str | None, file: Path | None, typed: list[str] | None, exact_pot: bool
) -> dict[str, "AttributeSet"]:
    """Those asked for, or else all of the paper's."""
    from tankfold.mining.attributes import paper_set, paper_sets

    sets = {name.lower(): paper_set(name, exact_pot=exact_pot)} if name else {}
    if own := own_attributes(file, typed):
        sets["own"] = own
    return sets or paper_sets(exact_pot=exact_pot)
