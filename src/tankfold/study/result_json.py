"""A decision's result as the store keeps it, and back."""

from dataclasses import astuple

from tankfold.base.errors import InputError
from tankfold.game.action import Action
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot
from tankfold.store.decisions import Kept
from tankfold.study.advice_json import advice_from, fields_of
from tankfold.study.grading import Decision, Ungraded, stakes_for
from tankfold.study.payouts import Stakes

VERSION = 1  # of a kept decision's details


def kept_from(result: Decision | Ungraded) -> Kept:
    if isinstance(result, Ungraded):
        stakes = stakes_for(result)
        why = {"version": VERSION, "reason": result.reason, "stakes": astuple(stakes) if stakes else None}
        return Kept(result.street, "ungraded", None, why)
    details = {
        "version": VERSION,
        "spot": str(result.spot),
        "advice": fields_of(result.advice),
        "played": result.played,
        "best": result.best,
        "currency": result.currency,
        "assumptions": result.assumptions,
    }
    return Kept(result.street, result.verdict, None if result.loss is None else float(result.loss), details)


def result_of(hand: Hand, kept: Kept) -> Decision | Ungraded:
    details = kept.details
    if details["version"] != VERSION:
        raise InputError("a kept review was written by a newer Tankfold; upgrade to open it")
    if kept.verdict == "ungraded":
        parts = details.get("stakes")
        stakes = Stakes(tuple(parts[0]), parts[1], tuple(parts[2])) if parts else None
        return Ungraded(hand=hand, street=kept.street, reason=details["reason"], _stakes=stakes)
    return Decision(
        hand=hand,
        spot=Spot.parse(details["spot"]),
        advice=advice_from(details["advice"]),
        played=Action(*details["played"]),
        best=Action(*details["best"]),
        loss=kept.loss,
        currency=details["currency"],
        assumptions=tuple(details["assumptions"]),
    )
