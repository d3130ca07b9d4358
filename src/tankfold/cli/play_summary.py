"""The end of `tankfold play`: the results, and the file of hands."""

from collections.abc import Iterable
from pathlib import Path

from tankfold.arena.play import Sitting, Standing
from tankfold.arena.play_text import signed
from tankfold.base.amounts import show_chips, to_units
from tankfold.base.interrupts import holding_interrupts
from tankfold.base.plural import counted
from tankfold.base.shell import quoted
from tankfold.cli.output import new_table, out, printable, warn
from tankfold.formats.writing import write_hands


def prizes(amounts: Iterable[float]) -> str:
    return ",".join(f"{amount:.4f}".rstrip("0").rstrip(".") for amount in amounts)


def finish(place: int, prize: float | None) -> str:
    return f"place {place}" + (f", prize {prizes([prize])}" if prize else "")


def save(sitting: Sitting, path: Path, to: str) -> Path | None:
    if not sitting.hands:
        warn(f"No hand was finished, so {path} was not written.")
        return None
    with holding_interrupts():
        write_hands(sitting.hands, path, to=to)
    return path


def show_faults(sitting: Sitting) -> None:
    """Without their spots, which hold the bots' cards."""
    for fault in sitting.faults.first:
        warn(str(fault._replace(spot="")))
    for standing in sitting.standings:
        if standing.faults:
            warn(f"{standing.name} had {counted(standing.faults, 'fault')}, and checked or folded.")


def document(sitting: Sitting, saved: Path | None) -> dict[str, object]:
    rules = sitting.rules
    return {
        "game": "sng" if rules.prizes else "cash",
        "hands": len(sitting.hands),
        "results": [row._asdict() | {"net": to_units(row.net, rules.scale)} for row in sitting.standings],
        "payouts": rules.prizes,
        "saved": saved and str(saved),
        "seed": sitting.seed,
    }


def show(sitting: Sitting, saved: Path | None) -> None:
    rules = sitting.rules

    def cells(row: Standing) -> tuple[str, str]:
        if rules.prizes:
            fate = finish(row.place, row.prize) if row.place else "still in"
            return show_chips(rules.stack + row.net, rules.scale), fate
        return signed(row.net, rules.scale), f"{row.net / rules.levels[0][1]:+.1f}"

    table = new_table("Player", *((">Stack", "Finish") if rules.prizes else (">Chips won", ">Big blinds")))
    for row in sorted(sitting.standings, key=lambda row: (row.place or 0, -row.net)):
        table.add_row(printable(row.name), *cells(row))
    if sitting.hands:
        out.print()
        out.print(table)
    out.print(f"\n{counted(len(sitting.hands), 'hand')} played, seed {sitting.seed}.")
    if saved:
        # A log names only the prizes that were paid while the person sat there.
        payouts = f" --payouts {prizes(rules.prizes)}" * bool(rules.prizes)
        review = f"tankfold review {quoted(saved)}{payouts}"
        out.print(printable(f"Saved. To find your mistakes: {review}"), soft_wrap=True)
