"""A review as one HTML file that needs nothing else."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from tankfold.base.files import write_text
from tankfold.base.plural import counted
from tankfold.bots import words
from tankfold.cards.card import NAMES
from tankfold.cards.combos import CLASS_NAMES
from tankfold.features.position import positions
from tankfold.study import wording
from tankfold.study.leaks import leaks
from tankfold.study.review import Review

WITH_GRIDS = 150  # decisions, from the worst; grids for all of a long review would make a huge file


def write_report(review: Review, path: Path, *, note: str = "") -> None:
    pages = Environment(
        loader=PackageLoader("tankfold.study"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update(
        counted=counted,
        words=words,
        wording=wording,
        leaks=leaks,
        positions=positions,
        card_names=NAMES,
        class_names=CLASS_NAMES,
    )
    ledgers = wording.ledgers(review)
    close, best = ([d for d in review.decisions if d.verdict == verdict] for verdict in ("close", "best"))
    strays = wording.off_chart(review)
    in_order = [*(decision for ledger in ledgers for decision in ledger.mistakes), *strays, *close, *best]
    with_grids = {id(decision) for decision in in_order[:WITH_GRIDS]}
    page = pages.get_template("review.html").render(
        review=review,
        note=note,
        ledgers=ledgers,
        strays=strays,
        close=close,
        best=best,
        numbers={id(decision): number for number, decision in enumerate(in_order, 1)},
        id=id,
        has_grids=lambda decision: id(decision) in with_grids,
    )
    write_text(path, page)
