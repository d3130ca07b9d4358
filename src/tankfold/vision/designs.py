"""A layout as a person draws and labels it: trying its boxes, making it in one go, and opening it again."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.files import write_text
from tankfold.vision import creating, labels, layout_file, own_layouts, reader, teaching
from tankfold.vision.drafts import Box, Draft, hex_colour
from tankfold.vision.layout import Layout, Placement
from tankfold.vision.network import Pixels, Training

_TRAINING = Training(iterations=200, target_error=0.005)  # as `layout train` has it
_SAME_FACE = 30
_SAME_SCALE = 0.005


@dataclass(frozen=True, kw_only=True)
class Design:
    """The window and the boxes are in the pixels of the first screenshot."""

    seats: int
    window: Box | None
    boxes: Mapping[str, Box]
    colours: Mapping[Any, str]  # of a lit `turn`, and of the backs of `cards`
    pot_includes_bets: bool


def tried(pixels: Pixels, region: str, box: Box, path: Path) -> str | None:
    """What an untrained layout reads in one box, if that is sure. Nothing is written to `path`."""
    made = creating.sketch("", pixels, {region: box}, layout_file.MAX_SEATS)
    layout = layout_file.parse(made.text(), path)
    return reader.Window(layout, Placement(0, 0, 1, *made.size)).look(pixels)[region].text


def checked(name: str, known: labels.Labels, seats: int) -> labels.Labels:
    """The labels of the screenshot `name`, without those that say nothing."""
    clean = {key: labels.cards(name, key, known[key]) for key in ("hero", "board") if known.get(key)}
    text = "".join(clean.values())
    cards = [text[at : at + 2] for at in range(0, len(text), 2)]
    if twice := [card for card in cards if cards.count(card) > 1]:
        raise InputError(f"{name}: {twice[0]} is labelled twice")
    if (dealer := known.get("dealer_seat")) is None:
        return clean
    if dealer >= seats:
        raise InputError(f"{name}: a table of {seats} has no seat {dealer} for the dealer")
    return {**clean, "dealer_seat": dealer}


def make(
    design: Design,
    shots: Sequence[tuple[Path, labels.Labels]],
    path: Path,
    seed: int,
    progress: Callable[[float, float, str], None],
) -> list[dict[str, Any]]:
    """Write a new layout with its networks and screenshots, and give `teaching.summary`."""
    steps, total = count(), 2 * len(shots) + len(teaching.NETWORKS)

    def step(note: str = "finding the table in each screenshot") -> None:
        progress(next(steps), total, note)

    step()
    files = _copied(shots, path)
    made = creating.draft(files, design.window, design.boxes, design.seats, step)
    made.pot_includes_bets = design.pot_includes_bets
    for recogniser, colour in design.colours.items():
        creating.look_for(made, recogniser, colour)
    layout, course = layout_file.parse(made.text(), path), []
    for lesson in teaching.lessons(layout, [file for file in files if labels.file_of(file).exists()]):
        step("cutting out the examples")
        course.append(lesson)
    _add_faces(made, course)
    write_text(path, made.text())
    if not any(label for lesson in course for _, _, label in lesson.answers()):
        return []
    options = replace(_TRAINING, seed=seed)
    networks = teaching.teach(layout, course, options, lambda name: step(f"training the {name} network"))
    teaching.save(layout, networks)
    return teaching.summary(course, networks)


def copy_of(path: Path, at: int) -> Path:
    """Where the layout `path` keeps its screenshot of this number."""
    return own_layouts.screenshots_folder(path) / f"{at + 1:02}.png"


def _copied(shots: Sequence[tuple[Path, labels.Labels]], path: Path) -> list[Path]:
    own_layouts.screenshots_folder(path).mkdir()
    files = [copy_of(path, at) for at in range(len(shots))]
    for file, (source, known) in zip(files, shots, strict=True):
        shutil.copyfile(source, file)
        if known:
            labels.save(file, known)
    return files


def _add_faces(made: Draft, course: Sequence[teaching.Lesson]) -> None:
    """A card is told from the table by the colour of its face, which some decks vary by suit."""
    faces = [np.full(3, 255.0)]
    for lesson in course:
        for key in (key for network, key, _ in lesson.answers() if network == "rank"):
            face = np.median(lesson.placement.crop(lesson.pixels, lesson.layout.regions[key]), axis=(0, 1))
            if np.linalg.norm(np.array(faces) - face, axis=1).min() > _SAME_FACE:
                faces.append(face)
    made.recognisers["card"] = {**made.recognisers["card"], "faces": list(map(hex_colour, faces))}


def reopened(layout: Layout, pixels: Pixels, name: str) -> Design:
    """The layout's boxes in the screenshot `name`. Regions that a new layout cannot have are left out."""
    place = reader.find(pixels, layout, name=name).placement
    scale = 1 if abs(place.scale - 1) < _SAME_SCALE else place.scale  # or boxes would creep with each round
    place, seats = replace(place, x=round(place.x), y=round(place.y), scale=scale), max(2, len(layout.seats))
    whole = 0, 0, pixels.shape[1], pixels.shape[0]
    window = _clipped(place.frame, whole)
    reads, regions = creating.regions(seats), layout.all_regions()
    boxes = {key: _clipped(place.box(regions[key]), window) for key in reads if key in regions}
    lit = {reads[key]: layout.recognisers[regions[key].read].table("colours") for key in boxes}
    return Design(
        seats=seats,
        window=window,
        boxes={key: box for key, box in boxes.items() if min(box[2:]) >= 4},
        colours={
            key: hex_colour(lit[key].colour("yes")) for key in creating.BY_COLOUR if "yes" in lit.get(key, ())
        },
        pot_includes_bets=layout.pot_includes_bets,
    )


def _clipped(box: Sequence[float], frame: Box) -> Box:
    x, y, width, height = map(round, box)
    left, top = max(x, frame[0]), max(y, frame[1])
    return left, top, min(x + width, frame[0] + frame[2]) - left, min(y + height, frame[1] + frame[3]) - top
