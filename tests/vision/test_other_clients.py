import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tankfold.vision import labels, layout_file, reader


@pytest.fixture(scope="module")
def frames(corpus):
    return corpus / "screenshots/other-clients"


def opened(file):
    with Image.open(file) as picture:
        return picture.convert("RGB")


def scaled(picture, scale):
    return picture.resize([round(side * scale) for side in picture.size], Image.Resampling.LANCZOS)


def worst(picture):
    """Shrunk, pasted into a desktop, and compressed."""
    desktop, packed = Image.new("RGB", (1366, 768), "#3a6ea5"), io.BytesIO()
    desktop.paste(scaled(picture, 0.75), (301, 47))
    desktop.save(packed, "JPEG", quality=80)
    return opened(packed)


def without_seats(name):
    layout = layout_file.load(name)
    return replace(layout, seats=(), regions={k: v for k, v in layout.regions.items() if "button" not in k})


@pytest.mark.parametrize(("name", "pattern"), [("pokerstars", "stars*.png"), ("partypoker", "party*.png")])
def test_hero_board_and_pot_in_poor_copies(frames, name, pattern):
    layout, verdicts = without_seats(name), []
    for file in sorted(frames.glob(pattern)):
        reading = reader.scan(np.asarray(worst(opened(file))), layout=layout)
        verdicts += [outcome.verdict for outcome in labels.compare(labels.load(file), reading)]
    assert "wrong" not in verdicts
    assert verdicts.count("right") >= 0.9 * len(verdicts) > 0


def test_a_whole_pokerstars_table_at_double_size(frames):
    reading = reader.scan(np.asarray(scaled(opened(frames / "stars_00.png"), 2)))
    assert (reading.layout, reading.dealer_seat, reading.hero_to_act) == ("pokerstars", 3, False)
    assert [(seat.seat, seat.name, seat.stack, seat.bet, seat.in_hand) for seat in reading.seats] == [
        (0, None, 5900, 0, True),
        (2, "earthquake_9", 8984, 0, True),
        (3, "kedvessandor", 7386, 100, True),
        (5, "goodshark58", 15637, 0, True),
    ]


def test_a_whole_partypoker_table(frames):
    reading = reader.scan(frames / "party_00.png")
    assert (reading.layout, reading.dealer_seat, reading.hero_to_act) == ("partypoker", 4, True)
    assert [seat.stack for seat in reading.seats] == [1.82, 5, 5.02, 1.23, 6.9, 5.8]
    assert [(seat.seat, seat.bet) for seat in reading.seats if seat.in_hand] == [(0, 1.12), (3, 2.24)]
    assert (reading.seats[3].name, reading.to_call) == ("Ausmaus", 1.12)


@pytest.mark.parametrize(
    ("name", "file", "cover", "field"),
    [
        ("pokerstars", "stars_04", (650, 310, 740, 420), "board"),
        ("pokerstars", "stars_04", (470, 530, 630, 596), "hero"),
        ("pokerstars", "stars_04", (571, 285, 640, 317), "pot"),
        ("partypoker", "party_00", (485, 175, 560, 270), "board"),
        ("partypoker", "party_00", (393, 112, 440, 140), "pot"),
    ],
)
def test_what_another_window_hides_is_unknown(frames, name, file, cover, field):
    picture = opened(frames / f"{file}.png")
    ImageDraw.Draw(picture).rectangle(cover, "#2050c0" if name == "partypoker" else "#f4f4f4")
    reading = reader.scan(np.asarray(picture), layout=without_seats(name))
    assert getattr(reading, field) is None


@pytest.mark.parametrize(
    ("file", "bet", "felt", "message"),
    [
        ("stars_01", (285, 290, 405, 322), "#1a6930", "add up to 850, but the pot reads 1,550"),
        ("party_00", (232, 144, 342, 161), "#383838", "add up to 2.24, but the pot reads 4.48"),
    ],
)
def test_a_bet_that_is_missed_is_not_taken_for_none(frames, file, bet, felt, message):
    picture = opened(frames / f"{file}.png")
    ImageDraw.Draw(picture).rectangle(bet, felt)
    reading = reader.find(np.asarray(picture)).read(np.asarray(picture), names=False)
    assert {seat.bet for seat in reading.seats} == {None}
    assert message in " ".join(reading.warnings)


@pytest.mark.parametrize("light", [0.5, 0.6, 0.7])
def test_a_dimmed_club_is_not_bare_felt(frames, light):
    pixels = np.array(opened(frames / "stars_01.png"))
    pixels[318:418, 582:654] = pixels[318:418, 582:654] * light
    assert reader.scan(pixels, layout=without_seats("pokerstars")).board is None


@pytest.mark.parametrize("left", [540, 552, 564, 576])
def test_a_stack_under_the_mouse_pointer_is_unknown(frames, left):
    picture, layout = opened(frames / "stars_04.png"), without_seats("pokerstars")
    arrow = np.add([(0, 0), (0, 17), (4, 13), (7, 19), (9, 18), (7, 12), (12, 12)], (left, 625))
    ImageDraw.Draw(picture).polygon(arrow.ravel().tolist(), "white", "black")
    layout = replace(layout, seats=layout_file.load("pokerstars").seats[:1])
    assert reader.scan(np.asarray(picture), layout=layout).seats[0].stack is None


def test_an_unknown_client_is_taken_for_none(frames, cli):
    assert "found no table" in cli.error("scan", frames / "gg_00.png")
