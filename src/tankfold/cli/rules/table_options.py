"""The options with which `rules generate` and `rules cost` describe random tables."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
    from tankfold.expert.generating.tables import Tables

Count = Annotated[int, Option(metavar="N", help="How many random tables to solve.")]
Players = Annotated[str, Option(metavar="N|A-B", help="Players at a table: a number, or a span.")]
Depth = Annotated[str, Option(metavar="N|A-B", help="Each stack in big blinds: a number, or a span.")]
Ante = Annotated[str, Option(metavar="N|A-B", help="Paid by everyone, in big blinds, like 0.125.")]
BigBlindAnte = Annotated[str, Option(metavar="N|A-B", help="Paid by the big blind, in big blinds, like 1.")]
Equal = Annotated[bool, Option("--equal", help="Give all seats of a table the same stack.")]


def read_tables(
    count: int, players: str, depth: str, ante: str, big_blind_ante: str, equal: bool, payouts: str | None
) -> "Tables":
    from tankfold.expert.generating.tables import Span, Tables
    from tankfold.game.icm import parse_payouts

    return Tables(
        count=count,
        players=Span.parse(players, "players"),
        depth=Span.parse(depth, "depth"),
        ante=Span.parse(ante, "ante"),
        big_blind_ante=Span.parse(big_blind_ante, "big-blind ante"),
        equal=equal,
        payouts=() if payouts is None else parse_payouts(payouts),
    )
