import pytest
from short_example import short_example

from tankfold.store.filters import Filter
from tankfold.study.findings import findings_of
from tankfold.study.kept import kept_findings, kept_hand, kept_review
from tankfold.study.stored import review_stored


def test_kept_results_are_those_of_the_review(cli, db, tmp_path):
    cli.text("import", *short_example(tmp_path), "--db", db)
    fresh = findings_of(review_stored(db=db, last=12, budget=0))
    for hero in (None, "hero"):
        with kept_findings(db, hero) as kept:
            assert (kept.counts, kept.why_ungraded) == (fresh.counts, fresh.why_ungraded)
            worst = kept.listed("mistake")[0]
    loss = kept_hand(db, worst.hand).results[worst.turn].loss
    assert loss == pytest.approx(fresh.result(fresh.listed("mistake")[0]).loss)
    assert kept_hand(db, f"{10**18 - 1}-99") is None


def test_a_stopped_review_keeps_the_hands_that_it_finished(cli, db, tmp_path):
    def stop(done, _total):
        if done >= 3:
            raise KeyboardInterrupt

    cli.text("import", *short_example(tmp_path, 8), "--db", db)
    with pytest.raises(KeyboardInterrupt):
        review_stored(db=db, budget=0, threads=1, progress=stop)
    kept, whole = kept_review(db, None, Filter()), review_stored(db=db, budget=0)
    assert 0 < kept.hands < whole.hands
    ids = {decision.hand.id for decision in kept.decisions}
    assert [(d.spot, d.loss) for d in kept.decisions] == [
        (d.spot, d.loss) for d in whole.decisions if d.hand.id in ids
    ]
