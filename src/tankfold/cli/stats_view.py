"""Statistics in the terminal."""

from collections.abc import Iterable, Mapping, Sequence

from rich.table import Table

from tankfold.base.plural import counted
from tankfold.cli.output import new_table, out, printable
from tankfold.formats.sites import ANONYMOUS
from tankfold.learn.players import clusters
from tankfold.learn.players.clusters import PlayerType
from tankfold.store.figures import FEWEST_HANDS, FEWEST_TOURNAMENTS, Interval, Ratio, Returns
from tankfold.store.measures import STATISTICS
from tankfold.store.stats import Figures, PlayerStats, Stats

_IN_BRIEF = ("vpip", "pfr", "three_bet", "af")
_NONE = "-"
_LONGEST_LABEL = 60
_WIDEST = 1000

Row = tuple[Sequence[str], Figures]
Types = Mapping[tuple[str, str], PlayerType]  # by site and name


def most_seen(stats: Stats, top: int) -> list[PlayerStats]:
    return sorted(stats.players, key=lambda player: -player.total.hands)[:top]


def show_stats(stats: Stats, types: Types, *, in_detail: bool, is_filtered: bool, top: int) -> None:
    if not stats.players:
        is_narrowed = is_filtered or in_detail
        out.print(
            "No stored hand matches."
            if is_narrowed
            else "The store has no hands; see tankfold import. Name a player for the ROI in summaries."
        )
        return
    shown = most_seen(stats, top)
    if in_detail or stats.by:
        for number, player in enumerate(shown):
            out.print("\n" * bool(number), end="")
            _show_player(player, types.get((player.site, player.name)), stats.by, in_detail)
    else:
        rows = [((one.name, one.site, _label(types.get((one.site, one.name)))), one.total) for one in shown]
        _show_rows(["Player", "Site", "Type"], rows)
    notes = [f"... and {len(stats.players) - top:,} more; see --top or --csv."] * (len(stats.players) > top)
    if not in_detail:
        notes.append(f"{counted(stats.hands, 'hand')}. Name a player, or use --mine, for all the figures.")
        if not stats.by and any(found.label for found in types.values()):
            notes.append("Types: T tight, L loose, A aggressive, P passive; ? marks a doubtful one.")
        sites = ANONYMOUS.intersection(player.site for player in shown)
        notes += [f"Logs of {site} name seats, not people; --mine finds your own." for site in sorted(sites)]
    if notes:
        out.print("", *notes, sep="\n")


def _show_player(player: PlayerStats, found: PlayerType | None, by: Sequence[str], in_detail: bool) -> None:
    total = player.total
    out.print(printable(f"{player.name} on {player.site}: {counted(total.hands, 'hand')}"), style="bold")
    if found and found.label:
        out.print(
            f"Type: {found.label}, {min(found.probability, 0.99):.0%} likely "
            f"(estimated VPIP {found.vpip:.0%}, aggression {found.aggression:.0%})"
        )
    elif found and in_detail:
        out.print(f"A type needs {clusters.FEWEST_HANDS} hands with a decision.")
    if in_detail and total.hands:
        _show_counts(total)
        _show_winnings(total)
    if in_detail and total.tournaments:
        _show_returns([], [((), total)])
        _show_caveats(total.tournaments)
    if player.groups:
        headers = [name.capitalize() for name in by]
        if total.hands:
            out.print()
            _show_rows(headers, player.groups.items())
        if any(figures.tournaments for figures in player.groups.values()):
            _show_returns(headers, player.groups.items())


def _label(found: PlayerType | None) -> str:
    """Such as `TA?`, as the table has little room."""
    if not (found and found.label):
        return _NONE
    return "".join(word[0].upper() for word in found.label.split("-")) + "?" * (
        found.probability < clusters.SURE
    )


def _show_counts(figures: Figures) -> None:
    table = new_table("Statistic", ">Value", ">95% interval", ">Made", ">Chances")
    for name, ratio in figures.counts.items():
        form = ".2f" if name == "af" else ".1%"
        chances = counted(ratio.chances, "call") if name == "af" else f"{ratio.chances:,}"
        table.add_row(
            STATISTICS[name], _value(ratio, form), _span(ratio.interval, form), f"{ratio.made:,}", chances
        )
    out.print("", table)


def _show_winnings(figures: Figures) -> None:
    table = new_table("Winnings", ">Hands", ">Amount", ">bb/100", ">95% interval")
    for won in figures.winnings:
        rate, fair = f"{won.bb_per_100:+,.1f}", f"{won.adjusted_bb_per_100:+,.1f}"
        table.add_row(
            printable(won.unit), f"{won.hands:,}", _amount(won.net), rate, _span(won.interval, "+,.1f")
        )
        table.add_row(
            "  all-in adjusted", "", _amount(won.adjusted), fair, _span(won.adjusted_interval, "+,.1f")
        )
    out.print("", table)
    if any(won.interval is None for won in figures.winnings):
        out.print(f"A win rate gets an interval from {FEWEST_HANDS} hands.")


def _show_rows(headers: list[str], rows: Iterable[Row]) -> None:
    """In a narrow terminal the last statistics give way, so that a row stays on one line."""
    rows = list(rows)
    for count in range(len(_IN_BRIEF), 0, -1):
        table = _brief_table(headers, rows, _IN_BRIEF[:count])
        if not out.is_terminal or _width(table) <= out.width:
            break
    _print_wide(table)


def _brief_table(headers: list[str], rows: list[Row], names: Sequence[str]) -> Table:
    table = new_table(*headers, ">Hands", *(f">{STATISTICS[name]}" for name in names), ">Net", "", ">bb/100")
    table.collapse_padding = True
    for labels, figures in rows:
        ratios = [_value(figures.counts[name], ".1f" if name == "af" else ".0%") for name in names]
        cells = [*(printable(label[:_LONGEST_LABEL]) for label in labels), f"{figures.hands:,}", *ratios]
        for won in figures.winnings:
            table.add_row(*cells, _amount(won.net), printable(won.unit), f"{won.bb_per_100:+,.1f}")
            cells = [""] * len(cells)
    return table


def _width(table: Table) -> int:
    return out.measure(table, options=out.options.update_width(_WIDEST)).maximum


def _print_wide(table: Table) -> None:
    """A file or a pipe has no edge at which names would have to break."""
    if not out.is_terminal:
        table.width = _width(table)
    out.print(table, crop=False)


def _show_returns(headers: list[str], rows: Iterable[Row]) -> None:
    names = (
        "Tournaments" * (not headers),
        ">Played",
        ">Known",
        ">Cashed",
        ">Cost",
        ">Prizes",
        ">ROI",
        ">95% interval",
    )
    table = new_table(*headers, *names)
    table.collapse_padding = True
    for labels, figures in rows:
        for one in figures.tournaments:
            counts = (f"{count:,}" for count in (one.played, one.known, one.cashed))
            money = (f"{amount:,.2f}" for amount in (one.cost, one.prizes))
            roi = _NONE if one.roi is None else f"{one.roi:+.1%}"
            table.add_row(
                *map(printable, (*labels, one.currency)), *counts, *money, roi, _span(one.interval, "+.0%")
            )
    out.print()
    _print_wide(table)


def _show_caveats(returns: Sequence[Returns]) -> None:
    tickets = sum(one.for_tickets for one in returns)
    if unknown := sum(one.played - one.known for one in returns) - tickets:
        out.print(
            f"The ROI leaves out {counted(unknown, 'tournament')} whose cost or prize is in no log, which "
            "can bias it, as a log ends when its owner goes out. Tournament summaries add them."
        )
    if tickets:
        out.print(f"The ROI leaves out {counted(tickets, 'tournament')} with unpriced prizes, like tickets.")
    if bounties := sum(one.with_bounties for one in returns):
        out.print(f"Bounties, in {counted(bounties, 'tournament')}, are in neither the cost nor the prizes.")
    if any(one.roi is not None and one.interval is None for one in returns):
        out.print(f"An ROI gets an interval from {FEWEST_TOURNAMENTS} tournaments, one of them cashed.")


def _value(ratio: Ratio, form: str) -> str:
    return _NONE if ratio.value is None else format(ratio.value, form)


def _span(interval: Interval, form: str) -> str:
    return _NONE if interval is None else f"{interval[0]:{form}} to {interval[1]:{form}}"


def _amount(amount: float) -> str:
    return f"{amount:+,.{0 if amount % 1 == 0 else 2}f}"
