import random
import zlib
from dataclasses import replace
from datetime import timedelta

import pytest
from made_hands import made_hand
from random_hands import random_hand
from stores import contents, execute

import tankfold as tf
from tankfold.formats.reading import Entry, cut, read_entry
from tankfold.game.tournament import Finish, Tournament
from tankfold.store import importing, schema, workers
from tankfold.store.database import require_store
from tankfold.store.importing import rebuild
from tankfold.store.loading import read_stored
from tankfold.store.series import series

STEAL = "f, f, f, r 6, f, f"


def seen_by(hand, hero):
    """As that seat's own log has it."""
    players = (
        p if seat == hero or p.showed else p._replace(hole=None) for seat, p in enumerate(hand.players)
    )
    return replace(hand, players=tuple(players), hero=hero)


def added(db, *paths):
    result = tf.import_hands(*paths, db=db)
    return result.added, result.duplicates


def test_importing_again_changes_nothing(db, data):
    first = tf.import_hands(data / "cases", data / "formats", db=db)
    before = contents(db)
    again = tf.import_hands(data / "cases", data / "formats", db=db)
    assert first.added > 20
    assert first.summaries > 0
    assert (again.added, again.duplicates, again.summaries) == (0, first.added + first.duplicates, 0)
    assert again.skipped == first.skipped != ()
    assert contents(db) == before


def test_the_stored_text_of_every_format_reads_as_its_file_does(db, data):
    paths = [data / "cases", data / "formats"]
    tf.import_hands(*paths, db=db)
    rows = contents(db)["texts"]
    originals = {
        (e.file, e.block.line, e.block.id): read_entry(e) for e in cut(paths) if isinstance(e, Entry)
    }
    with require_store(db) as database, database.reading() as connection:
        stored = list(read_stored(connection, [row.id for row in rows]))
    assert stored == [originals[row.file, row.line, row.label] for row in rows]
    assert {row.format for row in rows} == set(tf.formats.reading.FORMATS)


def test_a_hand_is_known_in_another_spelling_or_format(db, data, tmp_path, saved):
    original = data / "cases" / "stars-run-it-twice.txt"
    text = original.read_text("utf-8-sig")
    (tmp_path / "mail.txt").write_text(f"From: a friend\n\n{text}\nBest wishes\n", "utf-16", newline="\r\n")
    assert added(db, original) == (1, 0)
    assert added(db, tmp_path / "mail.txt", saved(*tf.read_hands(original).hands)) == (0, 2)
    assert len(contents(db)["texts"]) == 1


def test_hands_with_one_number_are_told_apart_by_cards_play_and_time(db, saved):
    hand = made_hand(STEAL)
    dealt_again = made_hand(STEAL, holes=("4c4d", "5c5d", "6c6d", "TcTd", "QcQd", "AcKd"))
    assert added(db, saved(hand, dealt_again, made_hand("f, f, f, r 7, f, f"), hand)) == (3, 1)
    own = replace(seen_by(hand, 5), id="2")
    later = replace(own, time=own.time + timedelta(days=7))
    assert added(db, saved(own, later, replace(seen_by(dealt_again, 5), id="2"))) == (3, 0)
    other_zone = replace(own, time=own.time + timedelta(hours=6))
    assert added(db, saved(other_zone, replace(own, time=own.time.replace(second=0)))) == (0, 2)


def test_two_players_logs_of_a_hand_are_both_kept_but_counted_once(db, saved):
    hand = made_hand(STEAL)
    assert added(db, saved(seen_by(hand, 3)), saved(seen_by(hand, 5))) == (1, 1)
    assert len(contents(db)["texts"]) == 2
    assert [player.total.hands for player in tf.stats(db=db).players] == [1] * 6
    mine = [(player.name, player.total.hands) for player in tf.stats(db=db, mine=True).players]
    assert mine == [("BB", 1), ("BTN", 1)]
    for only_mine in (False, True):
        (curve,) = series("BB", mine=only_mine, where=tf.Filter(), db=db)
        assert curve.lines["Net"].tolist() == [0, -2]
    for hero in ("BTN", "BB"):
        review = tf.review_stored(hero=hero, db=db, budget=0)
        assert (review.hands, len(review.decisions)) == (1, 1)


@pytest.mark.parametrize("at_once", [False, True])
def test_a_copy_that_adds_the_buy_in_completes_the_tournament(db, saved, at_once):
    event = Tournament(id="5", finishes=(Finish("BTN", 1, 20),))
    bare = seen_by(made_hand(STEAL, tournament=event), 3)
    files = [saved(bare), saved(replace(bare, tournament=replace(event, buy_in=9, fee=1, currency="USD")))]
    for paths in [files] if at_once else [files[:1], files[1:], files]:
        tf.import_hands(*paths, db=db)
    (player,) = tf.stats(mine=True, db=db).players
    assert (player.total.hands, player.total.tournaments[0][:7]) == (1, ("USD", 1, 1, 1, 10, 20, 1))
    assert len(contents(db)["texts"]) == 2


@pytest.fixture
def many(saved):
    rng = random.Random(4)
    return saved(*(random_hand(rng, number) for number in range(150)), to="pokerstars")


def test_batches_and_processes_leave_no_trace(new_db, many, monkeypatch):
    whole, parted = new_db(), new_db()
    assert added(whole, many) == (150, 0)
    monkeypatch.setattr(importing, "BATCH_HANDS", 7)
    monkeypatch.setattr(workers, "SERIAL_HANDS", 20)
    monkeypatch.setattr(workers, "thread_count", lambda _cap: 2)
    seen = []
    tf.import_hands(many, db=parted, threads=2, progress=seen.append)
    assert seen == [*range(7, 150, 7), 150]
    assert contents(parted) == contents(whole)


def test_derived_rows_are_rebuilt_from_the_texts(db, data, many):
    tf.import_hands(many, data / "formats", db=db)
    before = contents(db)
    execute(db, "UPDATE tallies SET vpip_made = 9, net = 1")
    execute(db, "DELETE FROM entries")
    assert rebuild(db).added == len([row for row in before["hands"] if not row.same_as])
    assert contents(db) == before


def test_a_store_counted_by_older_rules_is_rebuilt_as_it_opens(db, many, monkeypatch):
    tf.import_hands(many, db=db)
    before = tf.stats(db=db)
    execute(db, "UPDATE tallies SET vpip_made = 0")
    assert tf.stats(db=db) != before
    monkeypatch.setattr(schema, "DERIVATION", schema.DERIVATION + 1)
    assert tf.stats(db=db) == before
    monkeypatch.undo()
    with pytest.raises(tf.InputError, match="newer Tankfold"):
        tf.stats(db=db)


def test_a_text_that_no_longer_reads_is_reported_and_kept(db, saved):
    tf.import_hands(saved(*(made_hand(STEAL, id=str(number)) for number in range(3))), db=db)
    with require_store(db) as database, database.writing() as connection:
        for number, body in ((1, b"junk"), (2, zlib.compress(b"variant = 'PO'"))):
            connection.execute(schema.texts.update().where(schema.texts.c.id == number).values(body=body))
    result = rebuild(db)
    assert (result.added, [item.id for item in result.skipped]) == (1, ["0", "1"])
    assert len(contents(db)["texts"]) == 3


def test_any_name_stays_text(db, saved):
    names = ["=1+1", "'; DROP TABLE hands; --", "%s %(x)s ?", "a\0b\uffff0000", "日本" * 2000, "[red]:x"]
    assert added(db, saved(made_hand(STEAL, names=names))) == (1, 0)
    assert [player.name for player in tf.stats(db=db).players] == sorted(names)
    assert [tf.stats(name, db=db).players[0].name for name in names] == names


def test_nothing_to_read_is_an_error(db, tmp_path):
    (tmp_path / "notes.txt").write_text("no poker here")
    with pytest.raises(tf.InputError, match=r"no hand could be read:\n.*notes\.txt"):
        tf.import_hands(tmp_path / "notes.txt", db=db)


@pytest.mark.slow
def test_all_pluribus_hands_arrive(corpus, tmp_path):
    db = tmp_path / "store.sqlite"
    assert added(db, corpus / "hands" / "phh" / "pluribus.tar.gz") == (7002, 0)
    everybody = tf.stats(db=db).players
    assert sum(player.total.hands for player in everybody) == 6 * 7002
    assert sum(player.total.winnings[0].net for player in everybody) == 0
    assert sum(player.total.winnings[0].adjusted for player in everybody) == pytest.approx(0, abs=0.05)
