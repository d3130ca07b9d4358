"""Finding a window that scales as a whole, from the colours of some fixed points. It needs no artwork.

Every place and scale is tried on a coarse grid, and the best few are then fitted to a fraction of a pixel.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import cv2
import numpy as np

from tankfold.vision.network import Pixels

Probe = tuple[int, int, tuple[int, int, int]]
Place = tuple[float, float, float]
Found = tuple[float, float, float, float]  # the window's left and top, its scale, and the share that matches

MIN_SCALE, MAX_SCALE = 0.6, 4.0
TOLERANCE = 28  # of a colour channel
MIN_SHARE = 0.8

_CELLS = 56  # across the window, in the coarse search
_SCALE_STEP = 1.045
_OVERHANG = 0.1  # how much of the window may lie beyond each edge of the image
_COARSE_SHARE = 0.55
_TRIES = 4
_MOVES = np.array(list(product(range(-2, 3), repeat=3)), np.float32)


def locate(
    image: Pixels, size: tuple[int, int], probes: Sequence[Probe], *, least: float = MIN_SHARE
) -> Found | None:
    points, colours = _arrays(tuple(probes))
    best = None
    for start in _starts(image, size, probes):
        exact = _misses(image, np.array([start], np.float32), points, colours).mean() < 1
        place = start if exact else _fitted(image, size, points, colours, start)
        share = _share_matching(image, place, probes)
        if share >= least and (best is None or share > best[3]):
            best = (*place, share)
        if share > 0.93:
            break
    return best


def usual_places(image: Pixels, size: tuple[int, int], probes: Sequence[Probe]) -> list[Place]:
    """Those that fit, of the window filling the image and the window in its corner. This is very quick."""
    places = dict.fromkeys([(0.0, 0.0, image.shape[1] / size[0]), (0.0, 0.0, 1.0)])
    return [place for place in places if _share_matching(image, place, probes) >= MIN_SHARE]


def _starts(image: Pixels, size: tuple[int, int], probes: Sequence[Probe]) -> Iterator[Place]:
    yield from usual_places(image, size, probes)
    voters = tuple(probes[:: len(probes) // 255 + 1])  # votes are counted in a byte
    if not _has_colours(image, voters):
        return
    likely = []
    for share, place in _coarse(image, size, voters):
        if share >= MIN_SHARE:
            yield place
        elif share >= _COARSE_SHARE:
            likely.append((share, place))
    yield from (place for _, place in sorted(likely, reverse=True)[:_TRIES])


def holds(image: Pixels, place: Place, probes: Sequence[Probe]) -> bool:
    """Most probes still match a few pixels off, so the place must also be no worse than those around it."""
    places = np.array([np.add(place, (x, y, 0)) for x, y in product((0, -2, 2), repeat=2)], np.float32)
    shares = (_misses(image, places, *_arrays(tuple(probes))) <= TOLERANCE).mean(axis=1)
    return bool(shares[0] >= max(MIN_SHARE, shares.max()))


def _share_matching(image: Pixels, place: Place, probes: Sequence[Probe]) -> float:
    return float((_misses(image, np.array([place], np.float32), *_arrays(tuple(probes))) <= TOLERANCE).mean())


@lru_cache(maxsize=32)
def _arrays(probes: tuple[Probe, ...]) -> tuple[Any, Any]:
    return np.array([p[:2] for p in probes], np.float32), np.array([p[2] for p in probes], np.uint8)


def _misses(image: Pixels, places: Any, points: Any, colours: Any) -> Any:
    """For each place and probe, how far the worst channel is from the probe's colour."""
    where = places[:, None, :2] + (points + 0.5) * places[:, None, 2:] - 0.5
    seen = cv2.remap(image, where[..., 0], where[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    apart = cv2.absdiff(seen, np.tile(colours, (len(places), 1, 1)))
    return np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2])


@lru_cache(maxsize=32)
def _palette(probes: tuple[Probe, ...]) -> tuple[Any, Any]:
    """A few colours that stand for all, and the number of each probe's."""
    kept, numbers = np.empty((0, 3), int), []
    for _, _, colour in probes:
        apart = np.abs(kept - colour).max(axis=1)
        if apart.min(initial=255) > TOLERANCE * 2 // 3:
            kept, apart = np.vstack([kept, colour]), np.append(apart, 0)
        numbers.append(int(apart.argmin()))
    return kept, numbers


def _near(image: Any, colour: Any) -> Any:
    low, high = (np.array(colour + reach, float) for reach in (-TOLERANCE, TOLERANCE))
    return np.bitwise_and(cv2.inRange(image, low, high), 1)


def _has_colours(image: Pixels, probes: tuple[Probe, ...]) -> bool:
    """Most pictures of other things lack the window's colours altogether, which is quick to see."""
    palette, numbers = _palette(probes)
    step = max(4, image.shape[1] // 300)
    small = np.ascontiguousarray(image[::step, ::step])
    found = np.array([cv2.countNonZero(_near(small, colour)) for colour in palette])
    return bool(np.minimum(found, np.bincount(numbers)).sum() >= MIN_SHARE * len(probes))


def _coarse(image: Pixels, size: tuple[int, int], probes: tuple[Probe, ...]) -> Iterator[tuple[float, Place]]:
    """The best place at each scale, from the largest down, with the share of probes that it suits."""
    palette, numbers = _palette(probes)
    cell = size[0] / _CELLS
    cells = [(int(x / cell), int(y / cell)) for x, y, _ in probes]
    span = _CELLS, int(size[1] / cell) + 1
    spare = round(_CELLS * _OVERHANG)
    scale = min(MAX_SCALE, min(image.shape[1] / size[0], image.shape[0] / size[1]) * (1 + _OVERHANG))
    while scale >= max(MIN_SCALE, image.shape[1] / size[0] / 7):
        step = cell * scale
        grid = cv2.resize(image, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_LINEAR)
        grid = cv2.copyMakeBorder(grid, spare, spare, spare, spare, cv2.BORDER_REPLICATE)
        rows, columns = grid.shape[0] - span[1], grid.shape[1] - span[0]
        if min(rows, columns) > 0:
            masks, votes = [_near(grid, colour) for colour in palette], np.zeros((rows, columns), np.uint8)
            for (x, y), number in zip(cells, numbers, strict=True):
                votes += masks[number][y : y + rows, x : x + columns]
            top, left = divmod(int(votes.argmax()), columns)
            yield int(votes[top, left]) / len(cells), ((left - spare) * step, (top - spare) * step, scale)
        scale /= _SCALE_STEP


def _fitted(image: Pixels, size: tuple[int, int], points: Any, colours: Any, start: Place) -> Place:
    """Shift and stretch about the window's middle, in ever smaller steps."""
    middle = np.array(size, np.float32) / 2
    place, step = np.array(start, np.float32), size[0] / _CELLS / 2
    for _ in range(24):
        moves = _MOVES * np.float32(step * place[2])
        moves[:, 2] /= middle[0]
        moves[:, :2] -= moves[:, 2:] * middle
        costs = np.minimum(_misses(image, place + moves, points, colours), 2 * TOLERANCE).sum(axis=1)
        best = costs <= costs.min() + TOLERANCE // 4  # crisp edges leave some play: take the middle of it
        place += moves[best].mean(axis=0)
        if np.abs(_MOVES[best].mean(axis=0)).max() < 1.75:
            step /= 2
        if step < 0.15:
            break
    return float(place[0]), float(place[1]), float(place[2])


def choose(windows: Sequence[Pixels], avoid: Sequence[Sequence[int]] = (), count: int = 48) -> list[Probe]:
    """Probes for pictures of one window, all of one size: points that are alike in all, outside the boxes.

    Pairs astride a sharp edge fix the place. Points in flat areas give the coarse search something to hold.
    """
    stack = np.stack(windows)
    picture = np.median(stack, axis=0).astype(np.uint8)
    steady = (np.ptp(stack, axis=0).max(axis=2) <= TOLERANCE // 2).astype(np.uint8)
    for x, y, width, height in avoid:
        steady[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = 0
    flat = {side: _spread(picture, side) <= TOLERANCE // 2 for side in (3, 11)}
    firm = cv2.erode(steady, np.ones((7, 7), np.uint8), borderValue=(0,)) > 0
    chosen = []
    for dx, dy in (2, 0), (0, 2):
        before, after = (np.roll(picture, (sign * dy, sign * dx), (0, 1)) for sign in (1, -1))
        calm = np.roll(flat[3], (dy, dx), (0, 1)) | np.roll(flat[3], (-dy, -dx), (0, 1))
        contrast = cv2.absdiff(before, after).max(axis=2)
        along = np.ones((1 + 2 * dx, 1 + 2 * dy), np.uint8)  # a letter's edge is too short to count
        sharp = cv2.erode(((contrast > 2 * TOLERANCE) & calm).astype(np.uint8), along) > 0
        steep = cv2.absdiff(*(np.roll(picture, (way * dy // 2, way * dx // 2), (0, 1)) for way in (1, -1)))
        sharp &= steep.max(axis=2) > 0.6 * contrast  # on the edge, not beside it
        for x, y in _scattered(sharp & firm, count // 3):
            for sign in (-1, 1):
                reach = next((r for r in (1, 1.5, 2) if flat[3][_at(picture, x, y, sign * r, dx, dy)]), 1)
                chosen.append(_at(picture, x, y, sign * reach, dx, dy))
    near_edge = _spread(picture, 41) > 2 * TOLERANCE
    for area, many in (flat[11] & firm & near_edge, count), (flat[11] & firm, count // 2):
        chosen += [(y, x) for x, y in _scattered(area, many)]
    return [(x, y, tuple(picture[y, x].tolist())) for y, x in dict.fromkeys(chosen)]


def _at(picture: Any, x: int, y: int, reach: float, dx: int, dy: int) -> tuple[int, int]:
    height, width = picture.shape[:2]
    return min(max(y + round(reach * dy), 0), height - 1), min(max(x + round(reach * dx), 0), width - 1)


def _spread(picture: Any, side: int) -> Any:
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)).max(axis=2)


def _scattered(area: Any, count: int) -> list[tuple[int, int]]:
    """Points of an area, each as far as can be from those before it."""
    points = np.argwhere(area)[:, ::-1]
    points = points[:: len(points) // 20_000 + 1]
    chosen: list[tuple[int, int]] = []
    distance = np.full(len(points), np.inf)
    while len(chosen) < count and len(points) and distance.max() > 12:
        x, y = points[distance.argmax()].tolist()
        chosen.append((x, y))
        distance = np.minimum(distance, np.hypot(*(points - (x, y)).T))
    return chosen
