"""Pictures of the window as readings."""

from contextlib import suppress

from tankfold.base.errors import InputError
from tankfold.vision import reader
from tankfold.vision.layout_file import SHIPPED
from tankfold.vision.network import Pixels
from tankfold.vision.reading import Reading

NO_TABLE = Reading(hero=None, board=None, hero_to_act=False, dealer_seat=None, pot=None, seats=())
# By file, so that no layout of the user's can take their place.
_LAYOUTS = (SHIPPED / "pokerth.toml", SHIPPED / "pokerth-danuxi.toml")
_BET_BOX_ABOVE = 50  # pixels from the amount on the raise button


class Eyes:
    """Seeks the table anew only when it has moved."""

    def __init__(self) -> None:
        self._table: reader.Window | None = None

    def _table_in(self, picture: Pixels) -> reader.Window | None:
        if not (self._table and self._table.in_place(picture)):
            self._table = _find(picture)
        return self._table

    def read(self, picture: Pixels) -> Reading:
        table = self._table_in(picture)
        return table.read(picture, names=False) if table else NO_TABLE

    def bet_box(self, picture: Pixels) -> tuple[int, int] | None:
        if not (table := self._table_in(picture)):
            return None
        left, top, _, _ = table.placement.box(table.layout.all_regions()["raise_button"])
        return round(left), round(top - _BET_BOX_ABOVE)


def _find(picture: Pixels) -> reader.Window | None:
    for layout in _LAYOUTS:
        with suppress(InputError):
            return reader.find(picture, layout)
    return None
