"""Advice on a screenshot."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tankfold.base.errors import InputError
from tankfold.base.extras import require
from tankfold.bots.advisors import advise
from tankfold.game.advice import Advice
from tankfold.game.spot import Spot
from tankfold.vision.corrections import corrected
from tankfold.vision.reading import SEVERAL_TABLES
from tankfold.vision.spots import Given, spot_in

_LAST_RESORT = "shark"


def advise_on_image(
    image: Path, layout: str | None, corrections: Iterable[str], given: Given, options: Mapping[str, Any]
) -> tuple[Spot, Advice]:
    """`options` are those of `advise`. Where no advisor has an answer, the strongest bot gives its play."""
    require("vision", "Reading screenshots")
    from tankfold.vision import background, reader

    background.use_threads(options.get("threads"))
    reading = reader.scan(image, layout=layout)
    if SEVERAL_TABLES in reading.warnings:
        raise InputError(f"{image}: it shows more than one table; crop it to the one you mean")
    spot, notes, doubt = spot_in(corrected(reading, corrections), given)
    advice = advise(spot, **options)
    if advice.advisor == "none":
        notes += (f"No advisor can price this: {'; '.join(advice.reasons)}.",)
        advice, doubt = advise(spot, advisor=_LAST_RESORT), f"this is only how the {_LAST_RESORT} bot plays"
    return spot, replace(advice, assumptions=(*notes, *advice.assumptions), doubt=advice.doubt or doubt)
