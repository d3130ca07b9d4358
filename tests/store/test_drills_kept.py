"""The drills' progress, on both databases."""

import shutil

import pytest
from drilling import NOW, ask, reply, write_mistakes
from stores import execute

import tankfold as tf
from tankfold.store.importing import rebuild
from tankfold.study.drills.dealing import Tables
from tankfold.study.drills.progress import progress, reset
from tankfold.study.drills.schedule import DAY
from tankfold.study.stored import review_stored


def pile(db, now=NOW, source="mistakes"):
    found = progress(now, db).sources[source]
    return found.spots, found.new, found.due, found.learnt


def test_progress_follows_the_reviews_and_outlives_them(db, tmp_path):
    tf.import_hands(write_mistakes(tmp_path / "hands.txt"), db=db)
    assert pile(db) == (0, 0, 0, 0)
    review_stored(db=db, budget=0)
    aces = ask(db)
    first = reply(aces, db, rightly=False)
    assert reply(aces, db, rightly=True).headline == first.headline
    assert first.remarks == ["Played in hand 1: fold.", "This spot comes back in 10 minutes."]
    assert (pile(db), pile(db, NOW + 600)) == ((2, 1, 0, 0), (2, 1, 1, 0))
    for now in (NOW + 600, NOW + DAY, NOW + 4 * DAY):
        again = ask(db, now=now)
        assert (again.why, again.exercise.spot) == ("due", aces.exercise.spot)
        reply(again, db, rightly=True, now=now)
    before = progress(NOW, db)
    assert (before.answered, before.correct, before.streak, pile(db)) == (4, 3, 3, (2, 1, 0, 1))

    rebuild(db)
    review_stored(db=db, budget=0)
    assert progress(NOW, db) == before
    execute(db, "UPDATE decisions SET verdict = 'close'")
    assert pile(db) == (0, 0, 0, 0)
    review_stored(db=db, budget=0)
    assert progress(NOW, db) == before

    reset(db)
    assert (progress(NOW, db).answered, pile(db), tf.stats(db=db).hands) == (0, (2, 2, 0, 0), 3)


def test_only_a_missed_random_spot_comes_back_and_only_at_its_tables(tmp_path):
    db, tables = tmp_path / "store.sqlite", Tables.parse("2", "5", None)
    right, missed = (ask(db, "pushfold", seed=seed, tables=tables) for seed in (1, 2))
    assert not db.exists()
    assert reply(right, db, rightly=True).due is None
    assert reply(missed, db, rightly=False).due == NOW + 600
    state = progress(NOW, db)
    assert (state.streak, state.best_streak, pile(db, source="pushfold")) == (0, 1, (1, 0, 0, 0))
    assert ask(db, "pushfold", NOW + 600, tables=tables).exercise.spot == missed.exercise.spot
    assert ask(db, "pushfold", NOW + 600, tables=Tables.parse("2", "9", None)).why == "random"


def test_the_drills_of_a_version_1_store_go_on(data, tmp_path):
    db = shutil.copy(data / "store" / "v1.sqlite", tmp_path)
    state = progress(NOW, db)
    assert (state.answered, state.correct, pile(db, NOW + 600)) == (2, 1, (2, 0, 1, 0))
    question = ask(db, now=NOW + 600)
    assert reply(question, db, rightly=True, now=NOW + 600).headline == "Right: all-in 2,000."
    execute(db, "UPDATE drill_spots SET details = x'00'")
    with pytest.raises(tf.InputError, match="a saved drill is damaged"):
        ask(db)
