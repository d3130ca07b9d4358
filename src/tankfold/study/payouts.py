"""Which prizes a tournament hand was played for, and whether every stack that counts was at its table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from tankfold.game.hand import Hand
from tankfold.game.tournament import Finish, Summary, Tournament
from tankfold.game.worth import MAX_ICM_SEATS

# PokerStars' usual Sit&Go prizes, in percent of the pool, by entrants.
PRESETS: dict[int, tuple[float, ...]] = {
    2: (100,),
    3: (100,),
    4: (100,),
    6: (65, 35),
    8: (50, 30, 20),
    9: (50, 30, 20),
    10: (50, 30, 20),
    18: (40, 30, 20, 10),
    45: (31, 21.5, 16.5, 12.5, 9, 6, 3.5),
}
STARTING_STACKS = (300, 500, 1000, 1500)

_MORE_TABLES = "while other tables are in play, as their stacks are unknown"
_MAYBE_MORE_TABLES = "as it may have other tables. If these were all the players left, give the payouts"
_BOUNTIES = "bounties are not counted."
_DOUBLE_OR_NOTHING_SEATS = (6, 10)
_DOUBLE_OR_NOTHING_FEE = 0.05  # of the buy-in, at most; ordinary Sit&Gos charge about twice that


@dataclass(frozen=True, slots=True)
class Stakes:
    """What a hand is graded in. Without payouts, that is chips."""

    payouts: tuple[float, ...] = ()
    currency: str = ""  # of the prizes, or of the chips in a cash game
    notes: tuple[str, ...] = ()  # the assumptions, in words

    @property
    def bounty_notes(self) -> tuple[str, ...]:
        """Only the notes are kept with a result, so it is they that tell of bounties."""
        return tuple(note for note in self.notes if note.endswith(_BOUNTIES))


def stakes_of(hands: Sequence[Hand], summaries: Iterable[Summary], given: tuple[float, ...]) -> list[Stakes]:
    """The stakes of each hand. Hands of one tournament are evidence for each other."""
    groups: dict[tuple[str, str], list[Hand]] = {}
    for hand in hands:
        if hand.tournament:
            groups.setdefault((hand.site, hand.tournament.id), []).append(hand)
    fullest = {(one.site, one.id): one for one in sorted(summaries, key=lambda one: len(one.finishes))}
    events = {key: _Event(group, fullest.get(key), given) for key, group in groups.items()}
    return [
        events[hand.site, hand.tournament.id].stakes(hand) if hand.tournament else _single(hand, given)
        for hand in hands
    ]


def _single(hand: Hand, given: tuple[float, ...]) -> Stakes:
    """A hand that names no tournament: a cash game, or from a format that does not say."""
    if given and not hand.currency and len(hand.players) <= MAX_ICM_SEATS:
        return Stakes(given, "", (f"Prizes {_show(given)} as given, with everybody left at the table.",))
    note = "Cash games are graded in money before the rake" + (
        ", and the payouts given do not apply." if given else "."
    )
    return Stakes(
        (), hand.currency, (note if hand.currency else "Hands of no tournament are graded in chips.",)
    )


class _Event:
    def __init__(self, hands: list[Hand], summary: Summary | None, given: tuple[float, ...]) -> None:
        seen = [hand.tournament for hand in hands if hand.tournament]
        self.info: Tournament = seen[0]
        self.summary = summary
        finishes = [
            *(finish for info in seen for finish in info.finishes),
            *(summary.finishes if summary else ()),
        ]
        self.finishes = sorted({finish.name: finish for finish in finishes}.values(), key=lambda f: f.place)
        self.chairs = max(max(hand.table_size, len(hand.players)) for hand in hands)
        names = {player.name for hand in hands for player in hand.players}
        self.has_more_tables = (
            (summary is not None and summary.entrants > self.chairs)
            or any(finish.place > self.chairs for finish in self.finishes)
            or len({info.table_number for info in seen}) > 1
            or len(names) > self.chairs
        )
        totals = {sum(hand.setup.stacks) for hand in hands}
        self.entrants = summary.entrants if summary else self._entrants_of_one_table(totals)
        # A player who finishes no lower than the number at the table shows that the table held everybody.
        self.whole_totals = {
            sum(hand.setup.stacks)
            for hand, info in zip(hands, seen, strict=True)
            if info.finishes and max(finish.place for finish in info.finishes) <= len(hand.players)
        }
        if not self.has_more_tables and (given or self.info.payouts or self.entrants):
            self.whole_totals = totals
        source = "as given, with everybody left at the table"
        self.payouts, self.currency, self.source = (given, "", source) if given else self._find_payouts()

    def stakes(self, hand: Hand) -> Stakes:
        name = f"Tournament {self.info.id}"
        notes = [f"{name}: {_BOUNTIES}"] if self.info.bounty or (self.summary and self.summary.bounty) else []
        if sum(hand.setup.stacks) not in self.whole_totals or len(hand.players) > MAX_ICM_SEATS:
            why = _MORE_TABLES if self.has_more_tables else _MAYBE_MORE_TABLES
            return Stakes((), "", (f"{name}: graded in chips {why}.", *notes))
        if not self.payouts:
            note = f"{name}: graded in chips, as its prizes are unknown. Add its summary or give the payouts."
            return Stakes((), "", (note, *notes))
        prizes = f"{_show(self.payouts)} {self.currency}".strip()
        return Stakes(self.payouts, self.currency, (f"{name}: prizes {prizes}, {self.source}.", *notes))

    def _entrants_of_one_table(self, totals: set[int]) -> int:
        """The entrants if this looks like a single-table Sit&Go, or else 0."""
        is_alone = not self.has_more_tables and self.info.table_number in (1, None) and len(totals) == 1
        return self.chairs if is_alone and min(totals) / self.chairs in STARTING_STACKS else 0

    def _find_payouts(self) -> tuple[tuple[float, ...], str, str]:
        currency = self.summary.currency if self.summary else self.info.currency
        if stated := sorted(filter(None, self.info.payouts), reverse=True):
            return tuple(stated), currency, "as the log states"
        known = _prizes_by_place(self.finishes)
        buy_in = (self.summary and self.summary.buy_in) or self.info.buy_in or 0
        pool = (self.summary and self.summary.prize_pool) or buy_in * self.entrants
        if paid := _complete(known, pool):
            return paid, currency, f"from {'its summary' if self.summary else 'the finishes in the log'}"
        for name, percents in self._presets():
            prizes = tuple(round(pool * percent / 100, 2) for percent in percents)
            if pool and _fits(prizes, known):
                return prizes, currency, f"assumed for {name}; add its summary or give the payouts to be sure"
        return (), "", ""

    def _presets(self) -> list[tuple[str, tuple[float, ...]]]:
        """Those for this many entrants, the likeliest first."""
        presets = (
            [(f"a Sit&Go of {self.entrants}", PRESETS[self.entrants])] if self.entrants in PRESETS else []
        )
        if self.entrants in _DOUBLE_OR_NOTHING_SEATS:
            winners = self.entrants // 2
            is_cheap = 0 < self.info.fee <= _DOUBLE_OR_NOTHING_FEE * (self.info.buy_in or 0)
            likely = is_cheap and self.entrants == 10  # six-seat hyper-turbos are as cheap
            presets.insert(0 if likely else 1, ("a double or nothing", (100 / winners,) * winners))
        return presets


def _prizes_by_place(finishes: Sequence[Finish]) -> dict[int, float | None]:
    """Players who share a place, as the winners of a double or nothing do, fill the places below it."""
    prizes: dict[int, float | None] = {}
    for finish in finishes:
        prizes[next(place for place in count(finish.place) if place not in prizes)] = finish.prize
    return prizes


def _complete(known: dict[int, float | None], pool: float) -> tuple[float, ...]:
    """The prizes from first place down, if those known reach an unpaid place or add up to the pool."""
    paid: list[float] = []
    while prize := known.get(len(paid) + 1):
        paid.append(prize)
    is_whole = known.get(len(paid) + 1) == 0 or abs(sum(paid) - pool) <= 0.01 * len(paid)
    return tuple(sorted(paid, reverse=True)) if is_whole else ()


def _fits(prizes: tuple[float, ...], known: dict[int, float | None]) -> bool:
    expected = dict(enumerate(prizes, 1))
    return all(
        prize is not None and abs(prize - expected.get(place, 0)) <= 0.02 + 0.01 * prize
        for place, prize in known.items()
    )


def _show(prizes: tuple[float, ...]) -> str:
    shown = [f"{prize:.2f}".removesuffix(".00") for prize in prizes[:MAX_ICM_SEATS]]
    return "/".join(shown + ["..."] * (len(prizes) > MAX_ICM_SEATS))
