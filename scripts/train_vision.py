"""Train the networks of the PokerTH layouts: python scripts/train_vision.py [NETWORK...]

It needs PokerTH's data files and freetype-py. No screenshot is used: the examples are put together from
PokerTH's own pictures and font, then scaled, compressed and partly covered at random.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random

import pokerth_scenes
from pokerth_text import AMOUNT_GLYPHS, NAME_GLYPHS, typeface
from vision_networks import glyph_network, picture_network

from tankfold.vision import layout_file

PICTURES = {
    "rank": {"scale": 0.6, "hidden": 80, "steps": 7000},
    "suit": {"scale": 0.5, "hidden": 48, "steps": 4000},
    "cards": {"scale": 0.2, "hidden": 48, "steps": 2500},
    "puck": {"scale": 0.25, "hidden": 32, "steps": 2000},
    "turn": {"scale": 0.5, "hidden": 32, "steps": 1200},
    "fold": {"scale": 0.25, "hidden": 32, "steps": 1200},
}
LINES = {
    "amounts": {"alphabet": AMOUNT_GLYPHS, "width": 13, "hidden": (96, 48), "steps": 16_000},
    "names": {"alphabet": NAME_GLYPHS, "width": 17, "hidden": (256, 128), "steps": 32_000},
}


def card_parts(cards, part):
    options = layout_file.load(layout_file.SHIPPED / "pokerth.toml").recognisers["card"]
    x, y, width, height = map(int, options.box(f"{part}_box"))
    at = ("rank", "suit").index(part)
    return [
        (crop[y : y + height, x : x + width], card[at] if len(card) == 2 else card) for crop, card in cards
    ]


def trained(name, crops, lines, steps):
    settings = (PICTURES | LINES)[name] | ({"steps": steps} if steps else {})
    if name in LINES:
        network = glyph_network(lines[name], **settings)
        return replace(network, typeface=typeface(NAME_GLYPHS + " ", 11)) if name == "names" else network
    examples = card_parts(crops["card"], name) if name in ("rank", "suit") else crops[name]
    return picture_network(examples, **settings)


def main():
    known = [*PICTURES, *LINES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", default=known, help=", ".join(known))
    parser.add_argument("--seats", type=int, default=16_000, help="how many seats to draw")
    parser.add_argument("--steps", type=int, help="of training, for a trial run")
    parser.add_argument("--out", type=Path, default=layout_file.SHIPPED / "pokerth")
    arguments = parser.parse_args()
    if unknown := set(arguments.networks) - set(known):
        parser.error(f"there is no network {min(unknown)}")
    arguments.out.mkdir(parents=True, exist_ok=True)
    crops, lines = pokerth_scenes.examples(Random(0), arguments.seats)
    for name in arguments.networks:
        trained(name, crops, lines, arguments.steps).save(arguments.out / f"{name}.npz")
        print(arguments.out / f"{name}.npz", flush=True)


if __name__ == "__main__":
    main()
