"""`tankfold cases show`."""

from tankfold.cli.options import Db, Json

_PLAYERS_SHOWN = 20


def command(db: Db = None, as_json: Json = False) -> None:
    """What is in the base: its cases by street and by player."""
    from tankfold.base.plural import counted
    from tankfold.cases.case import POOLS
    from tankfold.cases.contents import by_player, by_street
    from tankfold.cases.library import load
    from tankfold.cases.starter import starter
    from tankfold.cli.output import new_table, out, print_json, printable

    stored = load(db).base
    base = stored if len(stored.cases) else starter()
    parts = {"streets": by_street(base.cases), "players": by_player(base.cases)}
    if as_json:
        summary = {"base": base.name, "cases": len(base.cases), **dict(zip(POOLS, base.sizes, strict=True))}
        print_json(summary | {title: [row._asdict() for row in rows] for title, rows in parts.items()})
        return
    taught, shown, own = base.sizes
    out.print(printable(f"{counted(len(base.cases), 'case')} in {base.name}."), soft_wrap=True)
    if shown or own:
        out.print(
            f"{taught:,} are taught, {shown:,} known only from showdowns, and {own:,} the bot's own play."
        )
    for title, rows in parts.items():
        table = new_table(title[:-1].capitalize(), ">Cases", ">Fold", ">Check or call", ">Bet or raise")
        for name, count, *shares in rows[:_PLAYERS_SHOWN]:
            table.add_row(printable(name), f"{count:,}", *(f"{share:.0%}" for share in shares))
        out.print("", table, sep="\n")
    if (more := len(parts["players"]) - _PLAYERS_SHOWN) > 0:
        out.print(f"{counted(more, 'more player')}; --json lists all.")
