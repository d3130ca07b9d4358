import pytest
from short_example import short_example

from tankfold.study.findings import findings_of
from tankfold.study.kept import kept_findings, kept_hand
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
