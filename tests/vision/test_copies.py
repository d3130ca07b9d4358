"""Screenshots that are partly hidden, tinted, tiny or moved: a field is right or unknown."""

import threading
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tankfold.vision import background, image, reader
from tankfold.vision.reading import SEVERAL_TABLES

PARTY, STARS, POKERTH = "other-clients/party_00", "other-clients/stars_09", "pokerth/003"


@pytest.fixture(scope="module")
def shot(corpus):
    return lambda name: image.load(corpus / "screenshots" / f"{name}.png")


def alone(window, key):
    """The window with one region, called the pot."""
    layout = replace(window.layout, regions={"pot": window.layout.all_regions()[key]}, seats=())
    return replace(window, layout=replace(layout, pot_includes_bets=True))


@pytest.mark.parametrize("colour", [(0, 0, 0), (48, 10, 36), (58, 110, 165)])
@pytest.mark.parametrize(
    ("name", "key", "whole"),
    [(POKERTH, "7.stack", 5635), (POKERTH, "pot", 300), (STARS, "2.stack", 26228)],
)
def test_an_amount_that_another_window_cuts_is_unknown(shot, name, key, whole, colour):
    window = alone(reader.find(pixels := shot(name)), key)
    x, y, width, height = map(int, window.placement.box(window.layout.regions["pot"]))
    amounts = set()
    for left, top in [*((x + at, y - 9) for at in range(12, width + 5, 5)), (x - 9, y + height * 2 // 3)]:
        hidden = cv2.rectangle(pixels.copy(), (left, top), (x + 200, y + 50), colour, -1)
        amounts.add(window.read(hidden).pot)
    assert amounts == {whole, None}


@pytest.mark.parametrize("name", [PARTY, STARS, POKERTH])
def test_a_seat_under_a_dark_window_is_not_taken_for_empty(shot, name):
    window = reader.find(pixels := shot(name))
    x, y, _, _ = map(int, window.placement.box(window.layout.all_regions()["2.stack"]))
    cv2.rectangle(pixels, (x - 70, y - 110), (x + 130, y + 110), (27, 40, 56), -1)
    assert [seat.stack for seat in window.read(pixels, names=False).seats if seat.seat == 2] == [None]


def test_a_night_mode_does_not_put_out_the_buttons(shot):
    assert reader.scan(shot(STARS)).hero_to_act
    assert reader.scan(np.uint8(shot(STARS) * (1, 0.94, 0.86))).hero_to_act is None


def test_names_at_half_size_are_unknown(shot):
    reading = reader.scan(cv2.resize(shot(STARS), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    assert (reading.pot, {seat.name for seat in reading.seats}) == (150, {None})


@pytest.mark.parametrize("name", [PARTY, POKERTH])
def test_a_window_that_is_nudged_between_frames_is_found_again(shot, name):
    first, second = (np.pad(shot(name), ((9, 9), (left, 30 - left), (0, 0))) for left in (10, 14))
    watcher = reader.Watcher()
    window = watcher.find(first)
    assert watcher.find(first) is window
    assert watcher.find(second).placement.x == pytest.approx(window.placement.x + 4, abs=0.5)


def test_threads_do_not_change_a_reading(shot, monkeypatch):
    readings = []
    for count in (1, 3):
        monkeypatch.setattr(cv2, "getNumThreads", lambda count=count: count)
        reader.scan(shot("other-clients/party_01"))  # or the lines of the last frame are remembered
        readings.append(reader.scan(shot(PARTY)))
    assert readings[0] == readings[1]


def test_a_job_that_no_thread_has_begun_is_done_by_the_caller(monkeypatch):
    monkeypatch.setattr(cv2, "getNumThreads", lambda: 2)
    begun, freed = threading.Event(), threading.Event()
    busy = background.Job(lambda: (begun.set(), freed.wait(60))[1])
    assert begun.wait(60)
    assert background.Job(threading.current_thread).result() is threading.current_thread()
    freed.set()
    assert busy.result()


@pytest.mark.parametrize("name", [PARTY, STARS, POKERTH])
def test_a_second_table_is_noticed(shot, name):
    wide = np.pad(pixels := shot(name), ((0, 0), (0, pixels.shape[1]), (0, 0)))
    assert SEVERAL_TABLES not in reader.scan(wide).warnings
    assert SEVERAL_TABLES in reader.scan(np.hstack([pixels, pixels])).warnings


def test_advice_is_refused_for_two_tables(shot, cli, tmp_path):
    cv2.imwrite(str(tmp_path / "two.bmp"), np.vstack([shot(POKERTH)] * 2)[..., ::-1])
    assert "more than one table" in cli.error("advise", "--image", tmp_path / "two.bmp")


def test_one_refusal_names_the_cause_and_all_that_is_lacking(corpus, cli):
    message = cli.error("advise", "--image", corpus / "screenshots/other-clients/stars_01.png")
    assert all(part in message for part in ("'Sitting Out'", "--set 4=empty", "--blinds"))
