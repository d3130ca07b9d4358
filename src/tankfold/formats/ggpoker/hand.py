"""Where GGPoker's hands differ from those of PokerStars."""

import re
from dataclasses import replace

from tankfold.base.errors import quote
from tankfold.cards.card import Cards
from tankfold.formats.amounts import AMOUNT
from tankfold.formats.log import Log, LogError
from tankfold.formats.pokerstars.hand import StarsDraft
from tankfold.formats.text import Block, Line

_STRADDLE = re.compile(rf"straddles? ({AMOUNT})(?: and is all-in)?")
_BET_AND_MUCK = re.compile(rf"Bet & Muck (?:({AMOUNT})( and is all-in)?|folds)")
_CASH_OUT = re.compile(rf"(Pays Cashout Risk|Receives Cashout) \(({AMOUNT})\)")
_CASH_OUT_RESULT = re.compile(rf"(Cashout Risk|EV Cashout) \(({AMOUNT})\)")
_INSURANCE = re.compile(rf"(pay premium|get (?:\w{{1,12}} )?compensation) of all-in insurance \(({AMOUNT})\)")


class GGDraft(StarsDraft):
    silent_results = frozenset()  # each must agree with the cash-outs

    def __init__(self, log: Log, block: Block) -> None:
        super().__init__(log, block)
        # What the site pays a player beside the pot; negative where the player pays.
        self.cashed: dict[str, int] = {}
        self.insured: dict[str, int] = {}

    def read_play(self, lines: list[Line]) -> None:
        # The deal is listed for every player, but with cards only for the hero.
        super().read_play([line for line in lines if line[1][-1:] == "]" or line[1][:9] != "Dealt to "])

    def read_deed(self, name: str, deed: str) -> bool:
        if super().read_deed(name, deed):
            return True
        if found := _STRADDLE.fullmatch(deed):
            self._straddle(self.seated(name), self.chips(found[1]))
        elif found := _BET_AND_MUCK.fullmatch(deed):
            chips = self.chips(found[1]) if found[1] else None
            self.add_event(name, "bet" if found[1] else "fold", chips, all_in=bool(found[2]))
        elif found := _CASH_OUT.fullmatch(deed):
            self._settle(self.cashed, name, found)
        elif found := _INSURANCE.fullmatch(deed):
            self._settle(self.insured, name, found)
        elif deed == "Chooses to EV Cashout":
            self.cashed.setdefault(self.seated(name), 0)
        elif "Cashout" in deed or "insurance" in deed:
            # Nothing else in the log would show that such a payment was missed.
            if not deed.startswith("get an all-in insurance"):
                raise self.unreadable(name, deed)
        else:
            return False
        return True

    def _straddle(self, name: str, total: int) -> None:
        """The log gives all that the player has in front, with a blind or an earlier straddle."""
        live = [post for post in self.log.posts if post.name == name and post.kind not in ("ante", "dead")]
        self.add_post(name, "straddle", total - sum(post.chips for post in live))

    def _settle(self, sums: dict[str, int], name: str, found: re.Match[str]) -> None:
        name, chips = self.seated(name), self.chips(found[2])
        sums[name] = sums.get(name, 0) + (-chips if found[1].lower().startswith("pay") else chips)

    def see_board(self, text: str, size: int = 0, run: int = 0) -> None:
        """The summary gives only a later run's own cards, and old logs sort the flop once it is past."""
        boards, cards = self.log.boards, Cards.parse(text)
        if run < len(boards):
            known = boards[run]
            if run and not size and cards == known[len(known) - len(cards) :]:
                return
        else:
            known = boards[0] if boards else Cards()
        if known and cards[:3] != known[:3] and set(cards[:3]) == set(known[:3]):
            text = str(Cards(known[:3] + cards[3:]))
        super().see_board(text, size, run)

    def read_result(self, name: str, text: str) -> None:
        super().read_result(name, text)
        if self.cashed or "Cashout" in text:
            results = _CASH_OUT_RESULT.findall(text)
            stated = sum(self.chips(chips) * (1 if words == "EV Cashout" else -1) for words, chips in results)
            if stated != self.cashed.get(name, 0):
                raise LogError(f"the summary and the play differ on {quote(name)}'s cash-out", rule="money")

    def conclude(self) -> None:
        super().conclude()
        log, won = self.log, self.log.collected or {}
        if not self.listed.issuperset(self.cashed):
            raise LogError("the hand is cut off or damaged: its summary does not confirm a cash-out")
        for name in self.cashed | self.insured:
            kept = won.get(name, 0) + self.cashed.get(name, 0)
            if kept < 0:
                raise LogError(f"{quote(name)} pays more for a cash-out than was won", rule="money")
            if kept or won.get(name) or self.insured.get(name):
                log.cash_outs[name] = kept + self.insured.get(name, 0)
        self._settle_fees(won)
        if log.tournament and re.fullmatch(r"[0-9]{1,9}", log.table):
            log.tournament = replace(log.tournament, table_number=int(log.table))

    def _settle_fees(self, won: dict[str, int]) -> None:
        log = self.log
        if log.rake is None:
            if log.tournament or won != self.summary_won:
                log.rake = 0  # old logs state none: a shortfall passes for rake only if it is printed twice
            return
        if (tax := self.fees.get("tax")) and log.total_pot == sum(won.values()) + log.rake - tax:
            log.rake -= tax  # it is not always taken from the pot
        log.odd_chip = max(log.rake, 1)  # those who split a pot do not share its fees evenly
