"""Pictures of the window as readings."""

from tankfold.base.errors import InputError
from tankfold.vision import layout_file, reader
from tankfold.vision.network import Pixels
from tankfold.vision.reading import Reading

NO_TABLE = Reading(hero=None, board=None, hero_to_act=False, dealer_seat=None, pot=None, seats=())
# By file, so that no layout of the user's can take their place.
_LAYOUTS = (layout_file.SHIPPED / "pokerth.toml", layout_file.SHIPPED / "pokerth-danuxi.toml")
_BET_BOX_ABOVE = 50  # pixels from the amount on the raise button


class Eyes:
    def __init__(self) -> None:
        self._watcher = reader.Watcher([layout_file.load(path) for path in _LAYOUTS])

    def _table_in(self, picture: Pixels) -> reader.Window | None:
        try:
            return self._watcher.find(picture)
        except InputError:
            return None

    def read(self, picture: Pixels) -> Reading:
        table = self._table_in(picture)
        return table.read(picture, names=False) if table else NO_TABLE

    def bet_box(self, picture: Pixels) -> tuple[int, int] | None:
        if not (table := self._table_in(picture)):
            return None
        left, top, _, _ = table.placement.box(table.layout.all_regions()["raise_button"])
        return round(left), round(top - _BET_BOX_ABOVE)
