"""From what each region shows to the fields of a reading."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tankfold.base.errors import quote
from tankfold.vision.layout import BOARD, HERO, Layout
from tankfold.vision.money import parse_shown
from tankfold.vision.reading import Reading, SeatReading, describe


class Seen(NamedTuple):
    text: str | None  # empty if the region shows nothing, None if it is doubtful
    confidence: float
    doubt: str = ""


def assemble(layout: Layout, seen: Mapping[str, Seen]) -> Reading:
    fields = _Fields(layout, seen)
    hero, board, to_act = fields.cards("hero", HERO), fields.cards("board", BOARD), fields.hero_to_act()
    seats = tuple(fields.seat(seat, hero) for seat in range(len(layout.seats)) if not fields.is_empty(seat))
    dealer = fields.dealer()
    pot, bets = fields.pot(seats)
    return Reading(
        layout=layout.name,
        hero=hero,
        board=board,
        hero_to_act=to_act,
        dealer_seat=dealer,
        pot=pot,
        seats=seats,
        bets=bets,
        to_call=fields.button("call_button") if to_act else None,
        to_raise=fields.button("raise_button") if to_act else None,
        confidence=fields.confidence,
        warnings=fields.all_warnings(),
    )


def collected(layout: Layout, seen: Mapping[str, Seen], board: str | None) -> float | None:
    """The chips of earlier streets, if that is sure. After the flop, a blank means side pots or a cover."""
    text = seen["collected"].text if "collected" in seen else None
    if text == "":
        return 0 if board == "" else None
    value = parse_shown(text, layout.decimal) if text else None
    return None if value is None else float(value)


class _Fields:
    def __init__(self, layout: Layout, seen: Mapping[str, Seen]) -> None:
        self.layout, self.seen, self.regions = layout, seen, layout.all_regions()
        self.confidence: dict[str, float] = {}
        self.warnings: list[str] = []
        self.lacking: dict[str, None] = {}

    def all_warnings(self) -> tuple[str, ...]:
        lacking = [f"the layout has no region for: {', '.join(self.lacking)}"] if self.lacking else []
        return (*self.warnings, *lacking)

    def doubt(self, field: str, reason: str, confidence: float = 0) -> None:
        self.confidence[field] = confidence
        self.warnings.append(f"{describe(field)} {reason}")

    def texts(self, field: str, *keys: str) -> list[str] | None:
        """Of the regions that make up a field, if all are sure."""
        found = [self.seen[key] for key in keys if key in self.seen]
        if not found:
            if not any(key in self.regions for key in keys):
                self.lacking[field.rpartition(".")[2]] = None
            self.confidence[field] = 0
            return None
        weakest = min(found, key=lambda each: (each.text is not None, each.confidence))
        if weakest.text is None:
            self.doubt(field, weakest.doubt, weakest.confidence)
            return None
        self.confidence[field] = weakest.confidence
        return [each.text or "" for each in found]

    def cards(self, field: str, keys: tuple[str, ...]) -> str | None:
        if (texts := self.texts(field, *keys)) is None:
            return None
        count = sum(map(bool, texts))
        if "back" in texts:
            self.doubt(field, "has a card face down")
        elif not all(re.fullmatch("[2-9TJQKA][cdhs]", text) for text in texts if text):
            self.doubt(field, "cannot be read")
        elif len(texts) < len(keys) and all(texts):
            self.doubt(field, "may have more cards than the layout has regions")
        elif any(texts[count:]) or count not in ((0, 2) if field == "hero" else (0, 3, 4, 5)):
            self.doubt(field, "lacks a card")
        else:
            return "".join(texts)
        return None

    def amount(self, field: str, key: str, *, blank: float | None) -> float | None:
        if (texts := self.texts(field, key)) is None:
            return None
        value = self._parsed(texts[0]) if texts[0] else blank
        if value is None:
            self.doubt(field, f"is not an amount: {quote(texts[0])}" if texts[0] else "is not shown")
        return value

    def _parsed(self, text: str) -> float | None:
        value = parse_shown(text, self.layout.decimal)
        return None if value is None else int(value) if value == int(value) else float(value)

    def button(self, key: str) -> float | None:
        text = self.seen[key].text if key in self.seen else None
        return None if text is None else self._parsed(text) if text else 0

    def hero_to_act(self) -> bool | None:
        keys = [key for key in ("turn", "fold_button") if key in self.seen]
        denials = [key for key in keys if self.seen[key].text == ""]  # one that is sure settles it
        texts = self.texts("hero_to_act", *(denials or keys))
        return None if texts is None else all(texts)

    def dealer(self) -> int | None:
        seats = [seat for seat, regions in enumerate(self.layout.seats) if "dealer" in regions]
        having = [seat for seat in seats if self.seen[f"{seat}.dealer"].text]
        if self.texts("dealer_seat", *(f"{seat}.dealer" for seat in having or seats)) is None:
            return None
        if len(having) != 1:
            self.doubt("dealer_seat", f"is seen at {len(having)} seats" if having else "is not seen")
            return None
        return having[0]

    def is_empty(self, seat: int) -> bool:
        parts = ("seated",) if f"{seat}.seated" in self.seen else ("name", "stack", "cards")
        found = [self.seen[key].text for part in parts if (key := f"{seat}.{part}") in self.seen]
        return bool(found) and all(text == "" for text in found)

    def seat(self, seat: int, hero: str | None) -> SeatReading:
        name = self.texts(f"{seat}.name", f"{seat}.name")
        if name == [""]:
            self.doubt(f"{seat}.name", "is not shown")
        label = self.seen.get(f"{seat}.label")
        return SeatReading(
            seat=seat,
            name=name[0] or None if name else None,
            stack=self.amount(f"{seat}.stack", f"{seat}.stack", blank=None),
            bet=self.amount(f"{seat}.bet", f"{seat}.bet", blank=0),
            in_hand=self._in_hand(seat, hero),
            label=label.text or "" if label else "",
        )

    def _in_hand(self, seat: int, hero: str | None) -> bool | None:
        if seat == 0 and "0.cards" not in self.seen and hero is not None:
            self.confidence["0.in_hand"] = self.confidence["hero"]
            return bool(hero)
        texts = self.texts(f"{seat}.in_hand", f"{seat}.cards")
        return None if texts is None else bool(texts[0])

    def pot(self, seats: tuple[SeatReading, ...]) -> tuple[float | None, float | None]:
        """The pot with this street's bets, and their total if the client shows it."""
        bets = self.amount("bets", "bets", blank=None) if "bets" in self.seen else None
        pot = self.amount("pot", "pot", blank=None)
        if pot is None or self.layout.pot_includes_bets:
            return pot, bets
        parts = {"bets": bets} if "bets" in self.seen else {f"{seat.seat}.bet": seat.bet for seat in seats}
        if not parts or None in parts.values():
            self.doubt("pot", "needs the bets, which are not all known")
            return None, bets
        self.confidence["pot"] = min(self.confidence[field] for field in ("pot", *parts))
        return round(pot + sum(part or 0 for part in parts.values()), 2), bets
