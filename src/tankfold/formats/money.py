"""The check of a log's money against the engine's. Logs differ in bookkeeping, but never in a net."""

from collections.abc import Sequence
from itertools import compress
from operator import add

from tankfold.base.amounts import show_chips
from tankfold.base.errors import quote
from tankfold.formats.log import Log, LogError, located
from tankfold.formats.showdown import UNSEEN
from tankfold.game.table import Settlement, Table

_MOST_UNSTATED_RAKE = 0.2  # of the pot; card rooms take up to a tenth, plus a jackpot drop

Result = tuple[Sequence[int], Sequence[int], int]  # what each seat paid, what each won, and the rake


def check_money(
    log: Log, names: list[str], table: Table, strengths: list[list[int]], excess: list[int]
) -> Result:
    """What each seat paid and won. Raises LogError where the log and the engine disagree."""
    try:
        return _as_usual(log, names, table, strengths, excess) or _Audit(log, names, table, strengths).run(
            excess
        )
    except LogError as error:
        raise located(error, log.paid_line) from None


def _as_usual(
    log: Log, names: list[str], table: Table, strengths: list[list[int]], excess: list[int]
) -> Result | None:
    """Most logs state every sum just as the engine has it. None leaves the verdict to `_Audit`."""
    collected, rake = log.collected, log.rake
    if not collected or rake is None or log.final_stacks is not None:
        return None
    if log.cash_outs or log.forfeits or log.rounded or any(excess):
        return None
    returned, paid, won, _ = table.shares(strengths)
    pot = sum(paid) + log.bonus
    if log.total_pot != pot or not 0 <= rake < pot:
        return None
    if pot in won:
        won[won.index(pot)] -= rake
    elif rake:
        return None
    if collected != dict(compress(zip(names, won), won)):  # noqa: B905
        return None
    is_silent = not (log.returned or log.uncalled_collected)  # old logs hand a bet back without a word
    if not is_silent and log.returned != dict(compress(zip(names, returned), returned)):  # noqa: B905
        return None
    return paid, won, rake


class _Audit:
    def __init__(self, log: Log, names: list[str], table: Table, strengths: list[list[int]]) -> None:
        self.log, self.names, self.table = log, names, table
        self.strengths = strengths
        self.gross = table.settle(self.strengths)  # before the rake
        if log.forfeits:
            self.gross = self._with_forfeit(self.gross)
        self.pot = sum(self.gross.paid) + log.bonus

    def _with_forfeit(self, gross: Settlement) -> Settlement:
        """The uncalled bets of players who have left go to the winner of the last pot."""
        if not any(gross.returned) or any(map(min, gross.returned, self.table.in_hand)):
            return gross
        paid, won = tuple(map(add, gross.paid, gross.returned)), list(gross.won)
        heir = max(gross.pots[-1].seats, key=lambda seat: [row[seat] for row in self.strengths])
        won[heir] += sum(gross.returned)
        return gross._replace(returned=(0,) * len(paid), paid=paid, won=tuple(won))

    def show(self, chips: int) -> str:
        return show_chips(chips, self.log.scale)

    def run(self, excess: list[int]) -> Result:
        log, gross = self.log, self.gross
        if log.cash_outs:
            self._check_cash_outs()
        if log.final_stacks is not None:
            claimed = self._from_final_stacks(log.final_stacks)
        elif log.collected is not None:
            claimed = self._from_collected(log.collected, excess)
        else:
            self._require_known_winners()
            return gross.paid, self._after_rake(log.rake or 0).won, log.rake or 0
        if log.rounded and all(abs(a - b) <= log.rounded for a, b in zip(claimed, gross.won, strict=True)):
            return gross.paid, gross.won, 0
        rake = self._rake(sum(claimed))
        if claimed == gross.won or claimed == self._less_rake(rake):
            return gross.paid, claimed, rake
        computed = self._after_rake(rake).won
        if claimed == computed:
            return gross.paid, computed, rake
        self._check_split(claimed, computed, rake)
        return gross.paid, claimed, rake

    def _less_rake(self, rake: int) -> tuple[int, ...] | None:
        """The result where one seat takes every pot, which spares settling again."""
        won = self.gross.won
        return tuple([chips and chips - rake for chips in won]) if self.pot in won else None

    def _after_rake(self, rake: int) -> Settlement:
        return self.table.settle(self.strengths, rake=rake) if rake else self.gross

    def _check_cash_outs(self) -> None:
        for name, chips in self.log.cash_outs.items():
            if abs(chips) > self._contested(self.names.index(name)) or not self.strengths:
                raise LogError(
                    f"{quote(name)} cannot cash out for {self.show(chips)}: it is not at stake", rule="money"
                )

    def _contested(self, seat: int) -> int:
        return sum(pot.chips for pot in self.gross.pots if seat in pot.seats)

    def _from_final_stacks(self, final: dict[str, int]) -> tuple[int, ...]:
        log, seats = self.log, zip(self.names, self.table.setup.stacks, self.gross.paid, strict=True)
        return tuple(
            (log.collected or {}).get(name, 0) if name in log.cash_outs else final[name] - start + paid
            for name, start, paid in seats
        )

    def _from_collected(self, collected: dict[str, int], excess: list[int]) -> tuple[int, ...]:
        """What each seat took from the pots, where a log may count an uncalled bet as part of them."""
        log = self.log
        taken = [collected.get(name, 0) for name in self.names]
        due = list(map(add, self.gross.returned, excess))
        stated = [log.returned.get(name, 0) for name in self.names] if log.returned else [0] * len(due)
        if not (log.returned or log.uncalled_collected) and sum(taken) + (log.rake or 0) <= self.pot:
            stated = due  # old logs hand it back without a word
        pot = self.pot + sum(due) - sum(stated)
        if log.total_pot is not None and log.total_pot not in (pot, pot - (log.rake or 0)):
            if stated != due and log.returned:
                raise LogError(
                    f"the log returns {self.show(sum(stated))} as uncalled, "
                    f"but the bets leave {self.show(sum(due))} uncalled",
                    rule="money",
                )
            raise LogError(
                f"the log's total pot is {self.show(log.total_pot)}, but the bets make {self.show(self.pot)}",
                rule="money",
            )
        if stated == due:
            return tuple(taken)
        return tuple(won + back - owed for won, back, owed in zip(taken, stated, due, strict=True))

    def _rake(self, claimed: int) -> int:
        rake, missing = self.log.rake, self.pot - claimed
        if missing == rake or (rake is None and 0 <= missing <= _MOST_UNSTATED_RAKE * self.pot):
            return missing
        raise LogError(
            f"the money does not add up: the bets make a pot of {self.show(self.pot)}, "
            f"but the log pays out {self.show(claimed)} with a rake of {self.show(rake or 0)}",
            rule="money",
        )

    def _is_unseen(self, seat: int) -> bool:
        return bool(self.strengths) and self.strengths[0][seat] == UNSEEN

    def _require_known_winners(self) -> None:
        """Without results in the log, the cards must decide every pot."""
        for pot in self.gross.pots:
            unseen = [self.names[seat] for seat in pot.seats if self._is_unseen(seat)]
            shown = sum(row[seat] > UNSEEN for row in self.strengths[:1] for seat in pot.seats)
            # One who declines to show concedes to any hand that is shown.
            conceded = shown and self.log.showed.issuperset(unseen)
            if unseen and len(unseen) + shown > 1 and not conceded:
                raise LogError(f"the winner is unknown: {quote(unseen[0])} neither shows nor mucks")

    def _check_split(self, claimed: tuple[int, ...], computed: tuple[int, ...], rake: int) -> None:
        """A log may place odd chips its own way, and take the rake from whichever pots it likes."""
        pots, gross = len(self.gross.pots), self.gross.won
        blind = any(won > 0 and self._is_unseen(seat) for seat, won in enumerate(claimed))
        for seat in sorted(range(len(claimed)), key=lambda seat: computed[seat] - claimed[seat]):
            odd = self._odd_chips(seat)
            if blind:  # a winner's cards are unknown, so only who contests which pot can be checked
                least, most = 0, self._contested(seat)
            elif pots > 1:
                least, most = gross[seat] - rake - odd, gross[seat] + odd
            else:
                least, most = computed[seat] - odd, computed[seat] + odd
            if not max(least, 0) <= claimed[seat] <= most:
                raise LogError(
                    f"the pot goes to the wrong hand: the log gives {quote(self.names[seat])} "
                    f"{self.show(claimed[seat])}, but the play gives {self.show(computed[seat])}",
                    rule="wrong-winner",
                )

    def _odd_chips(self, seat: int) -> int:
        """How far the seat's share can move with the odd chips of the pots that it splits."""
        count = 0
        for pot in self.gross.pots:
            for row in self.strengths:
                best = max(row[other] for other in pot.seats)
                if seat in pot.seats and row[seat] == best:
                    count += sum(row[other] == best for other in pot.seats) - 1 + (len(self.strengths) > 1)
        return count * self.log.odd_chip
