"""Real hand histories, which are not part of the project."""

import json
import re
import tarfile
from collections import Counter

import pytest
from logs import nets

from tankfold.formats.reading import cut, read_entry, read_hands, scan
from tankfold.formats.writing import TARGETS, differences, write_hands
from tankfold.game.hand import Hand


@pytest.fixture(scope="module")
def hands(corpus):
    return corpus / "hands"


@pytest.fixture(scope="module")
def expected(hands):
    return json.loads((hands / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def pokerstars(hands):
    return read_hands(hands / "pokerstars")


def test_every_valid_pokerstars_hand_is_read(pokerstars):
    assert len(pokerstars.hands) == 930
    causes = [re.search("cut off|has no seat|duplicate card", item.reason)[0] for item in pokerstars.skipped]
    assert sorted(causes) == ["cut off"] * 3 + ["duplicate card", "has no seat"]


def moved(results):
    """Some sources list a player who is seated but not dealt in, with a net of 0."""
    return {name: net for name, net in results.items() if net}


def test_no_net_differs_from_the_expected_one(hands, expected):
    """The two archives and PokerNow have tests of their own."""
    checked = Counter()
    for file, results in expected.items():
        if "!" not in file and not file.startswith(("irc/", "pokernow/")):
            entries = (entry for entry in cut([hands / file]) if entry.block.id in results)
            read = {hand.id: moved(nets(hand)) for hand in map(read_entry, entries) if isinstance(hand, Hand)}
            assert read == {hand_id: moved(result) for hand_id, result in results.items()}, file
            checked[file.partition("/")[0]] += len(results)
    assert checked == {
        "pokerstars": 397,
        "888": 99,
        "fulltilt": 83,
        "wpn": 62,
        "ggpoker": 48,
        "winamax": 29,
        "partypoker": 24,
        "phh": 12,
        "ipoker": 1,
    }


def test_other_games_are_skipped_with_a_reason(hands):
    history = read_hands(hands / "other-games")
    assert len(history.hands) == 95  # the hold'em rounds of mixed games
    assert all(re.search("not Texas hold'em|cancelled", item.reason) for item in history.skipped)
    assert len({item.file for item in history.skipped}) == len(list((hands / "other-games").iterdir()))


def pluribus_results(hands, expected):
    with tarfile.open(hands / "phh" / "pluribus.tar.gz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (result,) = expected[f"phh/pluribus.tar.gz!{member.name}"].values()
            yield archive.extractfile(member).read().decode(), result


def test_pluribus_hands_match_exactly(hands, expected):
    read = [nets(hand) for hand in scan([hands / "phh" / "pluribus.tar.gz"])]
    assert read == [result for _, result in pluribus_results(hands, expected)]


@pytest.mark.slow
def test_pluribus_hands_replay_to_stacks_that_the_reader_never_saw(hands, expected, reader):
    texts, results = zip(*pluribus_results(hands, expected), strict=True)
    blind = "".join(f"[{at}]\n{text.partition('finishing_stacks')[0]}" for at, text in enumerate(texts))
    gaps = [
        max(abs(net - result[name]) for name, net in nets(hand).items())
        for hand, result in zip(reader.items(blind), results, strict=True)
    ]
    assert sorted(gaps) == [0] * 6998 + [0.5] * 4  # four hands split a chip in half


def test_summaries(hands):
    history = read_hands(hands / "summaries")
    assert not history.skipped
    assert [(s.entrants, s.currency, len(s.finishes)) for s in history.summaries] == [
        (5305, "USD", 2640),
        (10, "EUR", 1),
        (9, "EUR", 2),
        (36, "FPP", 8),
        (9, "", 5),
        (3, "EUR", 3),
        (2, "USD", 2),
    ]
    assert [sum(finish.prize for finish in s.finishes) for s in history.summaries] == [
        0,
        0.9,
        0,
        0,
        0,
        12.5,
        20,
    ]


@pytest.mark.parametrize("to", TARGETS)
def test_real_hands_come_back_the_same(pokerstars, to, tmp_path):
    write_hands(pokerstars.hands, tmp_path, to=to)
    assert not any(
        differences(a, b) for a, b in zip(pokerstars.hands, read_hands(tmp_path).hands, strict=True)
    )
