from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tankfold.vision import corners
from tankfold.vision.options import Options

DECKS = Path("/usr/share/games/pokerth/gfx/cards")
READER = Options({"faces": ["#f0f0f0"]}, Path("none.toml"))


@pytest.mark.skipif(not DECKS.is_dir(), reason="PokerTH is not installed")
@pytest.mark.parametrize(
    ("deck", "corner"),
    [("default_800x480", (1, 2, 22, 56)), ("default", (1, 1, 13, 33)), ("default4c", (1, 1, 13, 33))],
)
def test_decks_that_the_networks_never_saw(deck, corner):
    cards = [rank + suit for suit in "dhsc" for rank in "23456789TJQKA"]
    crops = [
        np.asarray(Image.open(DECKS / deck / f"{at}.png").convert("RGB").crop(corner)) for at in range(52)
    ]
    guesses = zip(cards, corners.recogniser(READER)(crops), strict=True)
    sure = {card: label for card, (label, confidence) in guesses if confidence >= 0.9 and label != "?"}
    assert list(sure) == list(sure.values())
    assert len(sure) >= 0.9 * len(cards)


def test_noise_and_blank_faces_are_no_card():
    rng = np.random.default_rng(0)
    blots = np.kron(rng.random((60, 11, 5, 1)) > 0.3, np.full((1, 4, 4, 3), 240)).astype(np.uint8)
    guesses = corners.recogniser(READER)([*blots, np.full((44, 20, 3), 240, np.uint8)])
    assert {label for label, confidence in guesses if confidence >= 0.9} <= {"?"}
