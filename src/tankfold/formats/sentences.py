"""The play in logs that put only a space between a name and a deed: `Ann raises to 30`."""

import re

from tankfold.formats.amounts import AMOUNT
from tankfold.formats.sections import NAME, SectionedDraft
from tankfold.formats.text import Line

_SEAT = re.compile(rf"Seat (\d\d?): {NAME} \(({AMOUNT})(?:, [^()]{{1,60}})?\)(,? is sitting out)?")
_SHOW = re.compile(r"shows \[([^\]]*)\]")
_STRANGER = re.compile(rf"([^:]{{1,100}}) (?:folds|checks|(?:calls|bets|raises to) {AMOUNT})")
_MOVES = ("posts ", "antes ", "calls ", "bets ", "raises ")


class SentenceDraft(SectionedDraft):
    def read_play(self, lines: list[Line]) -> None:
        log = self.log
        for self.number, text in lines:
            name, _, word = text.rpartition(" ")
            if word in ("folds", "checks") and name in self.seats:
                self.read_deed(name, word)
            elif not (log.posts or log.events) and (found := _SEAT.fullmatch(text)):
                self.add_seat(found[2].strip(), int(found[1]), self.chips(found[3]))
                if found[4]:
                    self.read_presence(found[2].strip(), "sits out")
            elif not self.read_dealer(text):
                self._read_sentence(text)

    def _read_sentence(self, text: str) -> None:
        """One name can start with another, so the longest is tried first."""
        names = sorted(filter(text.startswith, self.seats), key=len, reverse=True)
        readings = [(name, text[len(name) :].lstrip()) for name in names if text.startswith(" ", len(name))]
        if any(self.read_deed(name, deed) for name, deed in readings):
            return
        if readings and readings[0][1].startswith(_MOVES) and ": " not in text:  # chat has a colon
            raise self.unreadable(*readings[0])
        if found := _STRANGER.fullmatch(text):
            self.seated(found[1])
        self.read_news(text)

    def read_deed(self, name: str, deed: str) -> bool:
        """What follows a seated player's name. False if it is no deed."""
        if deed in ("folds", "checks"):
            self.add_event(name, "fold" if deed == "folds" else "check")
        elif deed == "mucks":
            self.log.mucked.append(name)
        elif found := _SHOW.match(deed):
            self.see(name, found[1], showed=True)
        else:
            return self.read_presence(name, deed)
        return True

    def read_news(self, text: str) -> None:
        """A line that is nobody's deed."""
