"""Reading screenshots: python benchmarks/vision.py [FOLDER] [--every N] [--faults]

FOLDER holds PokerTH frames, each with its labels in a .json file: by default screenshots/pokerth in
TANKFOLD_CORPUS, or what scripts/capture_pokerth.py wrote. Each frame is read as it is, and every Nth also in
each altered form. A table is right if every field is, doubtful if some are unknown and the rest right.
The PokerStars and partypoker frames of TANKFOLD_CORPUS are timed too.
"""

import argparse
import io
import os
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from PIL import Image
from timing import heading, machine, row, run_measured, seconds

from tankfold.base.errors import InputError
from tankfold.vision import image, labels, ocr, reader

OTHERS = {"PokerStars": "stars*.png", "partypoker": "party*.png"}


def scaled(pixels, scale):
    size = round(pixels.shape[1] * scale), round(pixels.shape[0] * scale)
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC))


def jpeg(pixels):
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "JPEG", quality=80)
    return np.asarray(Image.open(stream))


def on_desktop(pixels, random):
    """Among coloured rectangles, some of them in the colours of PokerTH's buttons and felt."""
    height, width = pixels.shape[0] + 400, pixels.shape[1] + 640
    desktop = cv2.resize(random.integers(256, size=(4, 6, 3), dtype=np.uint8), (width, height))
    for colour in [(10, 100, 160), (160, 10, 10), (24, 100, 0), *random.integers(256, size=(9, 3))] * 3:
        x, y, side = random.integers((width, height, 500))
        desktop[y : y + side // random.integers(1, 6), x : x + side] = colour
    x, y = random.integers((640, 400))
    desktop[y : y + pixels.shape[0], x : x + pixels.shape[1]] = pixels
    return desktop


def covered(pixels, random):
    pixels, (x, y) = pixels.copy(), random.integers((pixels.shape[1] - 200, pixels.shape[0] - 320))
    pixels[y : y + 120, x : x + 200] = random.choice((40, 240))
    return pixels


FORMS = {
    "JPEG 80": lambda pixels, _: jpeg(pixels),
    **{
        f"{percent}%": lambda pixels, _, by=percent / 100: scaled(pixels, by)
        for percent in (75, 90, 125, 150, 200)
    },
    "On a desktop": on_desktop,
    "125% on a desktop, JPEG 80": lambda pixels, random: jpeg(on_desktop(scaled(pixels, 1.25), random)),
    "75% and JPEG 80": lambda pixels, _: jpeg(scaled(pixels, 0.75)),
    "Under a window of 200 x 120": covered,
}


def faults(reading, file):
    return [outcome for outcome in labels.compare(labels.load(file), reading) if outcome.verdict != "right"]


def judge(pixels, file, tally, show):
    try:
        reading = reader.scan(pixels)
    except InputError:
        tally["not found"] += 1
        return
    # An empty seat that is covered is listed, with no name, stack, bet or cards.
    known = tuple(s for s in reading.seats if s.name or s.stack is not None or s.bet or s.in_hand)
    labelled = labels.load(file)["seats"]
    found = faults(
        replace(reading, seats=tuple(s for s in reading.seats if s in known or s.seat in labelled)), file
    )
    wrong = any(outcome.verdict == "wrong" for outcome in found)
    tally["wrong" if wrong else "doubtful" if found or known != reading.seats else "right"] += 1
    tally["names"] += bool(found) and not wrong and all(outcome.field.endswith(".name") for outcome in found)
    if show and found:
        print(file.name, *map(tuple, found), file=sys.stderr)


def accuracy(files, every, show):
    heading("Frames", "Tables", "Right", "Doubtful", "of which only in names", "Wrong", "Not found")
    for name, alter in {"As captured": None, **FORMS}.items():
        tally, random, chosen = Counter(), np.random.default_rng(0), files[:: every if alter else 1]
        for file in chosen:
            judge(alter(image.load(file), random) if alter else file, file, tally, show)
        row(name, len(chosen), *(tally[key] for key in ("right", "doubtful", "names", "wrong", "not found")))


def speed(files, others):
    """Medians over different frames, as a user has them: text that was read just before would be cached."""
    heading("Frames", "From the file, ms", "Slowest", "Of which decoding", "OCR of its text alone", "Ratio")
    sizes = {}
    for file in files:
        with Image.open(file) as picture:
            sizes.setdefault("PokerTH, {} x {}".format(*picture.size), []).append(file)
    groups = dict(sorted(sizes.items(), key=lambda item: -len(item[1]))[:3])
    groups |= {name: sorted(others.glob(pattern)) for name, pattern in OTHERS.items()}
    for name, group in groups.items():
        if len(group := group[:: len(group) // 12 + 1]) < 2:
            continue
        rounds = [[seconds(partial(reader.scan, file)) for file in group] for _ in range(3)]
        times = np.min(rounds, axis=0)
        decoding = median(seconds(partial(image.load, file)) for file in group)
        figures = median(times), max(times), decoding, (peer := ocr_alone(group[0]))
        row(name, *(f"{1000 * figure:.0f}" for figure in figures), f"{peer / median(times):.1f}")


def ocr_alone(file):
    pixels, window, _ = reader.examine(file)
    lines = [
        window.placement.crop(pixels, region)
        for key, region in window.layout.all_regions().items()
        if key.endswith(("name", "stack", "bet", "pot"))
    ]
    ocr.read_line(np.eye(8, dtype=np.uint8) * 255)
    return seconds(lambda: [ocr.read_line(line) for line in lines])


def refusal():
    noise = np.random.default_rng(0).integers(256, size=(135, 240, 3), dtype=np.uint8)
    start = time.perf_counter()
    try:
        reader.scan(cv2.resize(noise, (1920, 1080)))
    except InputError:
        print(f"\nA picture of 1920 x 1080 with no table is refused in {time.perf_counter() - start:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    default = Path(os.environ.get("TANKFOLD_CORPUS", "."), "screenshots", "pokerth")
    parser.add_argument("folder", nargs="?", type=Path, default=default)
    parser.add_argument("--every", type=int, default=8)
    parser.add_argument("--faults", action="store_true", help="list each field that is not right")
    arguments = parser.parse_args()
    if not (files := sorted(arguments.folder.glob("*.png"))):
        parser.error(f"{arguments.folder} holds no frames")
    machine()
    took, megabytes, _ = run_measured([sys.executable, "-m", "tankfold", "scan", str(files[0]), "--json"])
    print(f"tankfold scan of one frame: {took:.2f} s with start-up, {megabytes:.0f} MB")
    speed(files, default.with_name("other-clients"))
    refusal()
    accuracy(files, arguments.every, arguments.faults)


if __name__ == "__main__":
    main()
