"""`tankfold match`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.cli.arena import (
    Bots,
    Save,
    Scheduler,
    Strict,
    check_save,
    running,
    show_faults,
    with_rules,
)
from tankfold.cli.options import Force, Json, Rules, Seed, Threads
from tankfold.cli.seats import check_cluster, seated

if TYPE_CHECKING:
    from tankfold.arena.match import Match
    from tankfold.arena.round_robin import RoundRobin


def command(
    bots: Bots,
    hands: Annotated[
        int | None, Option(metavar="N", help="10,000 by default; with --until-sure, at most 1,000,000.")
    ] = None,
    stack: Annotated[str, Option(metavar="BB", help="In big blinds, at the start of each hand.")] = "100",
    ante: Annotated[str, Option(metavar="BB", help="In big blinds, paid by everyone.")] = "0",
    until_sure: Annotated[bool, Option("--until-sure", help="Stop once one bot is surely the best.")] = False,
    round_robin: Annotated[
        bool, Option("--round-robin", help="Play each pair heads-up for --hands.")
    ] = False,
    plain: Annotated[bool, Option("--plain", help="Neither duplicate deals nor all-in equity.")] = False,
    session: Annotated[
        int | None,
        Option(metavar="N", help="After so many deals, bots that learn start afresh; up to 200 by default."),
    ] = None,
    rules: Rules = None,
    strict: Strict = False,
    save: Save = None,
    force: Force = False,
    scheduler: Scheduler = None,
    as_json: Json = False,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Play bots against each other for chips, and say who wins with a 95% interval."""
    from tankfold.arena.documents import match_document
    from tankfold.arena.match import match
    from tankfold.arena.round_robin import round_robin as play_pairs
    from tankfold.base.clock import Stopwatch
    from tankfold.base.errors import InputError
    from tankfold.cli.output import print_json

    if round_robin and until_sure:
        raise InputError("--until-sure decides one table; give it without --round-robin")
    check_cluster(bots, scheduler)
    check_save(save, force)
    bots = with_rules(bots, rules)
    with running("Playing", threads, scheduler) as options, seated(bots, is_tournament=False) as seats:
        watch = Stopwatch()
        options |= {"hands": hands, "stack": stack, "ante": ante, "plain": plain, "strict": strict}
        options |= {"session": session, "save": save, "seed": seed}
        result = (
            play_pairs(seats, **options) if round_robin else match(seats, until_sure=until_sure, **options)
        )
        seconds = watch.seconds
    show_faults(result.faults, [(score.bot, score.faults) for score in result.results])
    if as_json:
        print_json(match_document(result) | {"seconds": seconds})
    else:
        _show(result, until_sure)


def _show(result: "Match | RoundRobin", until_sure: bool) -> None:
    from tankfold.arena.match import Match
    from tankfold.arena.naming import numbered
    from tankfold.cli.output import new_table, out, printable

    bots = list(map(printable, numbered([score.bot for score in result.results])))
    if not isinstance(result, Match):
        pairs = new_table("Bot", "Against", ">bb/100", ">95% interval")
        for first, second, rate, (low, high) in result.pairs:
            pairs.add_row(bots[first], bots[second], f"{rate:+,.1f}", f"{low:+,.1f} to {high:+,.1f}")
        out.print(pairs, "")
    table = new_table("Bot", ">bb/100", ">95% interval")
    for bot, (_, rate, (low, high), _) in zip(bots, result.results, strict=True):
        table.add_row(bot, f"{rate:+,.1f}", f"{low:+,.1f} to {high:+,.1f}")
    out.print(table, "")
    if isinstance(result, Match) and result.winner is not None:
        verdict = f"{bots[result.winner]} is the best."
    elif until_sure:
        verdict = "No bot is surely the best; raise --hands to go on for longer."
    else:
        winners = [bot for bot, score in zip(bots, result.results, strict=True) if score.interval[0] > 0]
        verdict = f"Winning: {', '.join(winners)}." if winners else "No interval lies above zero."
    out.print(printable(f"{result.hands:,} hands, seed {result.seed}. {verdict}"))
