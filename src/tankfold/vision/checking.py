"""What is wrong with a layout, or missing from it."""

from tankfold.vision import recognisers
from tankfold.vision.corners import taught_file
from tankfold.vision.layout import BOARD, HERO, Layout, Placement

_SEAT_NEEDS = ("name", "stack", "bet", "cards", "dealer")


def notes(layout: Layout) -> list[str]:
    """Raises InputError if a recogniser cannot be made."""
    for options in layout.recognisers.values():
        recognisers.make(options)
    found = []
    if missing := _missing(layout):
        found.append(f"no region, so always unknown: {', '.join(missing)}")
    if outside := _outside(layout):
        found.append(f"outside the window: {', '.join(outside)}")
    used = (layout.recognisers[region.read] for region in layout.all_regions().values())
    pucks = [options for options in used if options.text("kind") == "puck" and "colour" not in options]
    if not all(taught_file(options.file, "dealer").exists() for options in pucks):
        found.append("the dealer is unknown until `tankfold layout train` has seen labels with dealer_seat")
    if not layout.findable:
        found.append(
            "nothing to find the window by: a screenshot must be the window alone, and needs --layout"
        )
    return found


def _missing(layout: Layout) -> list[str]:
    missing = [key for key in (*HERO, *BOARD, "pot") if key not in layout.regions]
    if not {"turn", "fold_button"} & set(layout.regions):
        missing.append("turn")
    for part in _SEAT_NEEDS:
        seats = [seat for seat in range(len(layout.seats)) if (seat, part) != (0, "cards")]
        lacking = [f"{seat}.{part}" for seat in seats if part not in layout.seats[seat]]
        missing += [f"every seat's {part}"] if len(lacking) == len(seats) else lacking
    return missing


def _outside(layout: Layout) -> list[str]:
    window, (width, height) = Placement(0, 0, 1, *layout.size), layout.size
    boxes = {key: window.box(region) for key, region in layout.all_regions().items()}
    return [key for key, (x, y, w, h) in boxes.items() if min(x, y, width - x - w, height - y - h) < -2]
