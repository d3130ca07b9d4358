"""The format until 2019, which starts with `Game started at`. It names no currency, limit or tournament."""

import re
from functools import cached_property
from itertools import takewhile

from tankfold.base.errors import quote
from tankfold.formats.amounts import AMOUNT, read_chips
from tankfold.formats.log import Log, LogError
from tankfold.formats.text import Block, Line
from tankfold.formats.wagers import KINDS, STREET_NUMBERS
from tankfold.formats.wpn.common import RETURNED, Network, find_summary, start_log
from tankfold.game.setup import PostKind
from tankfold.game.tournament import Tournament

START = "Game started at: "

_FROM_FILE = "Tournament in the file's name: "
_FILE = re.compile(r"\bT(\d{1,30})-G\d[^/\\]*$")
_ID = re.compile(r"Game ID: (\d{1,30}) ")
_GAME = re.compile(
    rf"Game ID: \d{{1,30}} ({AMOUNT})/([\d.,]{{1,30}}) (.{{0,200}})\(([^()]{{1,40}})\)[^()]{{0,40}}"
)
_TABLE_NUMBER = re.compile(r", Table (\d{1,9})$")
_TABLE_SIZE = re.compile(r"\b(\d\d?)-max\b", re.IGNORECASE)
_POT_LIMIT = re.compile(r"\b(?:PL|PLH|Pot[ -]Limit)\b")
_PLAY_MONEY = re.compile(r"\bPM\b|Play Money")
_BUTTON = re.compile(r"Seat (\d\d?) is the button")
_SEAT = re.compile(rf"Seat (\d\d?): (.{{1,100}}) \(({AMOUNT})\)\.?")
_DEED = re.compile(
    r"Player (?P<name>.{0,100}?) (?:(?P<idle>folds|checks|received a card\.)"
    r"|received card: \[(?P<card>.{1,9})\]"
    r"|(?P<verb>calls|bets|raises|allin|caps|has (?:small|big) blind|(?:posts )?ante|posts|straddles?)"
    rf" \((?P<chips>{AMOUNT})\)(?P<dead> as a dead bet)?)"
)
_POSTS: dict[str, PostKind] = {
    "ante": "ante",
    "posts ante": "ante",
    "has small blind": "small-blind",
    "has big blind": "big-blind",
    "posts": "live",
    "straddle": "straddle",
    "straddles": "straddle",
}
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\*:? (.{0,80})")
_POT = re.compile(rf"Pot: ({AMOUNT})(.{{0,200}})")
_RESULT = re.compile(
    r"\*?Player (?P<name>.{0,100}?) (?P<how>shows:|mucks \(|does not show cards)(?P<rest>.{0,200}?)"
    rf"Bets: (?P<bets>{AMOUNT})\. Collects: (?P<won>{AMOUNT})\. (?:Wins|Loses): {AMOUNT}\.?"
)
_CARDS = re.compile(r"\[([^\[\]]{2,40})\]")
_MOST_JACKPOT_FEE = 50  # cents


def identify(block: Block, file: str) -> None:
    """The hand's number is on its second line, and a tournament's only in the name of the file."""
    if len(block.lines) > 1 and (found := _ID.match(block.lines[1][1])):
        block.id = found[1]
    if found := _FILE.search(file):
        block.add((block.line, _FROM_FILE + found[1]))


def _start(block: Block, cents: bool) -> Log:
    text, last = block.lines[min(1, len(block.lines) - 1)][1], block.lines[-1][1]
    game = _GAME.fullmatch(text)
    if not game:
        raise LogError(f"the hand is cut off or names no game: {quote(text, 100)}")
    log = start_log(block, game[4])
    log.table = " ".join(game[3].split())
    size, number = _TABLE_SIZE.search(log.table), _TABLE_NUMBER.search(log.table)
    log.table_size = int(size[1]) if size else 0
    named = last.startswith(_FROM_FILE)
    # Only cash games print a rake, even one of 0.
    if not any(text.startswith("Pot: ") and "Rake" in text for _, text in block.lines) or number:
        log.tournament = Tournament(
            id=last.removeprefix(_FROM_FILE) if named else "",
            buy_in=0.0 if "freeroll" in log.table.lower() else None,
            table_number=int(number[1]) if number else None,
        )
    elif not _PLAY_MONEY.search(log.table):
        log.currency = "USD"
    log.scale = 100 if log.currency or cents else 1
    log.small_blind, log.big_blind = read_chips(game[1], log.scale), read_chips(game[2], log.scale)
    if _POT_LIMIT.search(log.table):
        log.limit = "pot-limit"
    return log


class Parser(Network):
    def __init__(self, block: Block, *, cents: bool) -> None:
        super().__init__(_start(block, cents), block.line)
        self.block = block
        self.dealt: set[str] = set()
        self.staked = 0  # by everyone, according to the summary

    def run(self) -> Log:
        log, lines, end = self.log, self.block.lines, find_summary(self.block, "------ Summary ------")
        with self.locating():
            for at, text in enumerate(self.each(lines[2:end]), 2):
                self._read_play(text, at)
            for text in self.each(lines[end + 1 :]):
                self._read_summary(text)
        self.require_result()
        if not self.collected:
            raise LogError(f"the hand is cut off: it ends at line {self.number}, before anyone collects")
        self._tell_limit()
        self._add_jackpot_fee()
        log.collected = self.collected
        self.deal_in(self.dealt)
        return log

    def _player(self, name: str) -> str:
        """A player who has just sat down can have a blank name everywhere but in the list of seats."""
        return self.seated(name) if name.strip() else self._nameless

    @cached_property
    def _nameless(self) -> str:
        named = {found["name"] for _, text in self.block.lines if (found := _RESULT.fullmatch(text))}
        others = [name for name in self.seats if name not in named]
        if len(others) != 1:
            raise LogError("a player without a name plays but has no seat", rule="seating")
        return others[0]

    def _read_play(self, text: str, at: int) -> None:
        if found := _DEED.fullmatch(text):
            self._read_deed(self._player(found["name"]), found, at)
        elif found := _SEAT.fullmatch(text):
            self.add_seat(found[2].strip(), int(found[1]), self.chips(found[3]))
        elif found := _STREET.fullmatch(text):
            self.start_street(STREET_NUMBERS[found[1].lower()], found[2])
        elif found := RETURNED.fullmatch(text):
            self.give_back(self._player(found[2]), self.chips(found[1]))
        elif found := _BUTTON.fullmatch(text):
            self.button = int(found[1])

    def _read_deed(self, name: str, found: re.Match[str], at: int) -> None:
        verb = found["verb"]
        if found["idle"] in KINDS:
            self.add_event(name, KINDS[found["idle"]])
        elif not verb:
            self.dealt.add(name)
            if found["card"]:
                self.log.hero = name
                self.see(name, found["card"], showed=False)
        elif verb in _POSTS:
            self.post(name, "dead" if found["dead"] else _POSTS[verb], self.chips(found["chips"]))
        elif verb == "allin" and not self.dealt:
            self.post(name, self._short_post(name, self.block.lines[at + 1 :]), self.chips(found["chips"]))
        elif verb == "caps":
            self.reach_cap(name, self.chips(found["chips"]))
        else:
            self.act(name, KINDS.get(verb), self.chips(found["chips"]), all_in=verb == "allin")

    def _short_post(self, name: str, rest: list[Line]) -> PostKind:
        """A forced bet that takes the last chip is only called `allin`. Its place tells which it is."""
        deeds = (found for _, text in rest if (found := _DEED.fullmatch(text)))
        later = [found["verb"] for found in takewhile(lambda found: found["verb"], deeds)]
        antes = self.posted("ante") or "ante" in map(_POSTS.get, later)
        if antes and name not in self.spent:
            return "ante"
        if self.posted("big-blind"):
            return "live"
        big_follows = "has big blind" in later or "allin" in later
        return "small-blind" if big_follows and not self.posted("small-blind") else "big-blind"

    def _read_summary(self, text: str) -> None:
        if found := _RESULT.fullmatch(text):
            self.staked += self.chips(found["bets"])
            if won := self.chips(found["won"]):
                self.collect(self._player(found["name"]), won)
            if cards := _CARDS.search(found["rest"]):
                self.see(self._player(found["name"]), cards[1], showed=found["how"] == "shows:")
        elif found := _POT.fullmatch(text):
            self.read_totals(found[1], found[2])
        elif text.startswith("Board: "):
            self.see_board(text.removeprefix("Board: "))

    def _tell_limit(self) -> None:
        """The stakes of a fixed-limit game are its two bets, so the blinds are lower than they say."""
        log, low = self.log, self.log.small_blind
        full = {post.kind: post.chips for post in reversed(log.posts) if not self.is_broke(post.name)}
        fixed = full["big-blind"] == low if "big-blind" in full else full.get("small-blind", low) < low
        if fixed and low < log.big_blind:
            log.limit, log.big_bet = "fixed-limit", log.big_blind
            log.small_blind, log.big_blind = low // 2, low

    def _add_jackpot_fee(self) -> None:
        """Early logs of jackpot tables do not print the fee, but their summary shows it to be missing."""
        log = self.log
        fee = self.staked - (log.total_pot or 0) - (log.rake or 0)
        printed = any("JP fee" in text for _, text in self.block.lines)
        if "JP" in log.table and not printed and 0 < fee <= _MOST_JACKPOT_FEE:
            log.rake = (log.rake or 0) + fee
