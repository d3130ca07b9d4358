"""A job may be cancelled at any checkpoint, however deep in the work. What it stored must still be whole."""

from contextlib import suppress
from itertools import count

from short_example import short_example

import tankfold as tf
from tankfold.base.interrupts import watching
from tankfold.study.kept import kept_review
from tankfold.web.jobs import Cancelled


def stops(work):
    """Stop `work` at its first checkpoint, then its second, its fourth and so on, until it gets through."""
    for power in count():
        passed = count(1)

        def watcher(*_, passed=passed, last=2**power):
            if next(passed) >= last:
                raise Cancelled

        with suppress(Cancelled), watching(watcher):
            work()
            return
        yield


def test_a_review_of_the_store_keeps_only_whole_hands(tmp_path):
    def losses(review):
        found = {}
        for decision in review.decisions:
            found.setdefault(decision.hand.id, {})[decision.spot] = decision.loss
        return found

    tf.import_hands(*short_example(tmp_path, 8), db=(db := tmp_path / "hands.sqlite"))
    kept = []
    for _ in stops(lambda: tf.review_stored(db=db, budget=0, threads=1)):
        with suppress(tf.InputError):  # no hand is finished yet
            kept.append(losses(kept_review(db, None, tf.Filter())))
    whole = losses(kept_review(db, None, tf.Filter()))
    assert any(0 < len(some) < len(whole) for some in kept)
    assert all(some.items() <= whole.items() for some in kept)
    assert whole == losses(tf.review_stored(db=db, budget=0, threads=1))
