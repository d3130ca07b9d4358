"""Results as JSON documents. Amounts are in the source's own unit."""

from dataclasses import asdict

from tankfold.base.amounts import to_units
from tankfold.game.advice import Advice
from tankfold.study.grading import Decision
from tankfold.study.leaks import Leak, leaks
from tankfold.study.review import Review

Document = dict[str, object]


def advice_document(advice: Advice) -> Document:
    return {
        "advisor": advice.advisor,
        "unit": advice.unit,
        "actions": [
            {
                "action": option.action.kind,
                "to": to_units(option.action.to, advice.scale),
                "probability": option.probability,
                "ev": option.ev,
            }
            for option in advice.options
        ],
        "margin": advice.margin,
        "reasons": advice.reasons,
        "assumptions": advice.assumptions,
        "doubt": advice.doubt or None,
        "ranges": [{"title": named.title, "range": str(named.range.rounded())} for named in advice.ranges],
    }


def review_document(review: Review) -> Document:
    return {
        "hands": review.hands,
        "decisions": [_decision_document(decision) for decision in review.decisions],
        "leaks": [_leak_document(leak) for leak in leaks(review.decisions)],
        "ungraded": [{"hand": u.hand.id, "street": u.street, "reason": u.reason} for u in review.ungraded],
        "skipped": [asdict(skipped) for skipped in review.skipped],
        "assumptions": review.assumptions,
    }


def _leak_document(leak: Leak) -> Document:
    return {
        "kind": leak.kind,
        "tendency": leak.tendency,
        "mistakes": len(leak.mistakes),
        "loss": leak.loss,
        "unit": leak.mistakes[0].unit,
        "currency": leak.mistakes[0].currency or None,
        "hands": [decision.hand.id for decision in leak.mistakes],
    }


def _decision_document(decision: Decision) -> Document:
    scale = decision.spot.scale
    return {
        "hand": decision.hand.id,
        "street": decision.street,
        "cards": str(decision.spot.hole),
        "played": decision.played.kind,
        "played_to": to_units(decision.played.to, scale),
        "best": decision.best.kind,
        "best_to": to_units(decision.best.to, scale),
        "loss": decision.loss,
        "unit": decision.unit,
        "currency": decision.currency or None,
        "margin": decision.advice.margin,
        "verdict": decision.verdict,
        "advisor": decision.advice.advisor,
        "reasons": decision.advice.reasons,
        "assumptions": decision.assumptions,
        "spot": str(decision.spot),
    }
