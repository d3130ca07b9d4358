"""Writing hand histories. Each hand is read back before it is kept, so none is silently changed."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.base.files import replacing, write_text
from tankfold.formats import ohh, phh, pokerstars
from tankfold.formats.detection import Format
from tankfold.formats.ohh import writer as ohh_writer
from tankfold.formats.outcome import needs_min_raise
from tankfold.formats.phh import writer as phh_writer
from tankfold.formats.pokerstars import writer as pokerstars_writer
from tankfold.formats.reading import read_block
from tankfold.formats.text import read_lines
from tankfold.game.hand import Hand
from tankfold.game.tournament import Summary, Tournament

_log = logging.getLogger(__name__)


class _Target(NamedTuple):
    reader: Format
    format_hand: Callable[[Hand], str]
    entry: str  # a hand among others
    suffix: str
    single_suffix: str | None = None  # of a file that holds one hand and nothing else


TARGETS = {
    "phh": _Target(phh, phh_writer.format_hand, "[{number}]\n{text}\n", ".phhs", ".phh"),
    "ohh": _Target(ohh, ohh_writer.format_hand, "{text}\n", ".ohh"),
    "pokerstars": _Target(pokerstars, pokerstars_writer.format_hand, "{text}\n\n\n", ".txt"),
}


def write_hands(
    hands: Iterable[Hand],
    path: str | Path,
    *,
    to: str = "phh",
    inputs: Iterable[str | Path] = (),
    on_skip: Callable[[Hand, str], None] | None = None,
) -> int:
    """Write the hands to `output_file(path)`, all or nothing, and return how many they were.

    A hand that the format cannot express raises InputError, or goes to `on_skip` with the reason. A file
    that is one of `inputs`, or in one of those folders, is never replaced.
    """
    target, file = _target(to), output_file(path, to=to)
    protect_inputs(file, inputs)
    texts = _texts(hands, to, on_skip)
    first = list(islice(texts, 2))
    if not first:
        raise InputError("there is no hand to write")
    if file.suffix.lower() == target.single_suffix:
        if len(first) == 1:
            write_text(file, first[0])
            return 1
        _log.warning("%s gets several hands; other programs expect %s for that.", file, target.suffix)
    number = 0
    with replacing(file) as stream:
        for number, text in enumerate(chain(first, texts), 1):
            stream.write(target.entry.format(number=number, text=text).encode())
    return number


def write_summary(
    summary: Summary, path: str | Path, *, hero: str | None = None, started: datetime | None = None
) -> None:
    """Write a tournament summary in PokerStars' format. Raises InputError if that cannot express it."""
    text = pokerstars_writer.format_summary(summary, hero=hero, started=started)
    if _read_back(pokerstars, text) != replace(summary, site="pokerstars"):
        raise InputError(f"a PokerStars summary cannot express tournament {quote(summary.id)}")
    write_text(Path(path), text)


def format_hand(hand: Hand, *, to: str = "phh") -> str:
    """One hand's text. Raises InputError if the format cannot express the hand."""
    target = _target(to)
    try:
        text = target.format_hand(hand)
        again = _read_back(target.reader, text)
        changed = differences(hand, again) if isinstance(again, Hand) else ["names"]
        if changed:
            raise InputError(f"it would change the {' and '.join(changed)}")
    except InputError as error:
        raise InputError(f"the {to} format cannot express hand {quote(hand.id)}: {error}") from None
    return text


def output_file(path: str | Path, *, to: str = "phh") -> Path:
    """The path itself, or a file named `hands` in it if it is a folder or has no suffix."""
    file, suffix = Path(path), _target(to).suffix
    # Unlike Path's methods, these do not raise for a name that is too long.
    is_folder = os.path.isdir(file) or not (file.suffix or os.path.exists(file))  # noqa: PTH110, PTH112
    return file / f"hands{suffix}" if is_folder or str(path).endswith(("/", os.sep)) else file


def differences(hand: Hand, other: Hand) -> list[str]:
    """The respects in which two records differ, whatever their site and their scale."""
    theirs = _essence(other)
    # A format may have to make up a table's name, and need not keep a table's number without one.
    return [
        name for name, value in _essence(hand).items() if value != theirs[name] and (name != "table" or value)
    ]


def _essence(hand: Hand) -> dict[str, object]:
    setup, tournament = hand.setup, hand.tournament

    def units(*amounts: int) -> list[Fraction]:
        return [Fraction(chips, setup.scale) for chips in amounts]

    posts = [
        (seat, kind.replace("table-ante", "dead"), *units(chips)) for seat, kind, chips in setup.paid_posts
    ]
    small_blind = 0 if setup.limit == "fixed-limit" else setup.small_blind  # its stakes name only the bets
    return {
        "id": hand.id,
        "players": hand.players,
        "stacks": units(*setup.stacks),
        "button": setup.button,
        "stakes": (
            setup.limit,
            hand.currency,
            units(small_blind, setup.big_blind, *setup.bet_sizes, setup.cap),
        ),
        "least raise": units(setup.min_raise * needs_min_raise(hand)),  # only the play can show that rule
        "added chips": units(setup.bonus),
        "unknown amounts": (hand.unknown_amounts, hand.unknown_stacks),
        "forced bets": sorted(posts),
        "actions": [(move.seat, move.street, move.action.kind, units(move.action.to)) for move in hand.moves],
        "boards": hand.boards,
        "results": (units(*hand.net, hand.rake), [(seat, units(*rest)) for seat, *rest in hand.cash_outs]),
        "hero": hand.hero,
        "table": hand.table,
        "table size": hand.table_size,
        "time": hand.time and hand.time.replace(microsecond=0),
        "tournament": tournament and _tournament_essence(tournament),
    }


def _tournament_essence(tournament: Tournament) -> Tournament:
    """A currency says nothing where there is no amount. PokerStars' text cannot list the prizes."""
    amounts = (tournament.buy_in, tournament.bounty, tournament.fee, *(f.prize for f in tournament.finishes))
    currency = tournament.currency if any(amounts) else ""
    return replace(tournament, table_number=None, currency=currency, payouts=())


def _target(to: str) -> _Target:
    if to not in TARGETS:
        raise InputError(f"{quote(to)} is not a format that can be written; use {', '.join(TARGETS)}")
    return TARGETS[to]


def _read_back(form: Format, text: str) -> Hand | Summary | None:
    lines = chain.from_iterable(read_lines([text.encode(errors="replace")]))
    blocks = list(form.split(lines, ""))
    return read_block(form, blocks[0]) if len(blocks) == 1 else None


def _texts(hands: Iterable[Hand], to: str, on_skip: Callable[[Hand, str], None] | None) -> Iterator[str]:
    for hand in hands:
        try:
            yield format_hand(hand, to=to)
        except InputError as error:
            if on_skip is None:
                raise
            on_skip(hand, str(error))


def protect_inputs(file: Path, inputs: Iterable[str | Path]) -> None:
    if not os.path.isfile(file):  # noqa: PTH113
        return
    places = [file, *file.resolve().parents]
    for source in map(Path, inputs):
        if source.exists() and any(map(source.samefile, places)):
            raise InputError(f"{file} is one of the files to read; choose another place to write")
