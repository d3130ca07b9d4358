"""Reading screenshots: python benchmarks/vision.py [FOLDER] [--every N] [--faults]

FOLDER holds PokerTH frames, each with its labels in a .json file: by default screenshots/pokerth in
TANKFOLD_CORPUS, or what scripts/capture_pokerth.py wrote. Each frame is read as it is, and every Nth also in
each altered form. A table is right if every field is, doubtful if some are unknown and the rest right.
"""

import argparse
import io
import os
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from PIL import Image
from timing import heading, machine, row, run_measured, seconds

from tankfold.base.errors import InputError
from tankfold.vision import image, labels, ocr, reader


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
    # An empty seat that is covered is listed, with nothing known about it.
    known = tuple(
        seat for seat in reading.seats if (seat.name, seat.stack, seat.in_hand) != (None, None, None)
    )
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


def speed(files):
    heading(
        "Window", "From the file, ms", "From pixels", "Again, without names", "OCR of its text alone", "Ratio"
    )
    sizes = {}
    for file in files:
        with Image.open(file) as picture:
            sizes.setdefault(picture.size, []).append(file)
    for size, group in sorted(sizes.items(), key=lambda item: -len(item[1]))[:3]:
        times = np.array([_times(file) for file in group[:: -(-len(group) // 4)]])
        middle = [1000 * median(column) for column in times.T]
        row("{} x {}".format(*size), *(f"{ms:.0f}" for ms in middle), f"{middle[3] / middle[0]:.0f}")


def _times(file):
    pixels, window, _ = reader.examine(file)
    regions = window.layout.all_regions()
    lines = [
        window.placement.crop(pixels, regions[key])
        for key in regions
        if key.endswith(("name", "stack", "bet", "pot"))
    ]
    works = (lambda: reader.scan(file), lambda: reader.scan(pixels), lambda: window.read(pixels, names=False))
    ocr.read_line(lines[0])
    peer = seconds(lambda: [ocr.read_line(line) for line in lines])
    return [*(min(seconds(work) for _ in range(3)) for work in works), peer]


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
    parser.add_argument("--every", type=int, default=6)
    parser.add_argument("--faults", action="store_true", help="list each field that is not right")
    arguments = parser.parse_args()
    if not (files := sorted(arguments.folder.glob("*.png"))):
        parser.error(f"{arguments.folder} holds no frames")
    machine()
    cv2.setNumThreads(1)
    took, megabytes, _ = run_measured([sys.executable, "-m", "tankfold", "scan", str(files[0]), "--json"])
    print(f"tankfold scan of one frame: {took:.2f} s with start-up, {megabytes:.0f} MB")
    speed(files)
    refusal()
    accuracy(files, arguments.every, arguments.faults)


if __name__ == "__main__":
    main()
