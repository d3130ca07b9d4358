"""The charts that a user asks for by name."""

from itertools import product
from typing import NamedTuple

from tankfold.base.amounts import parse_amount
from tankfold.base.errors import InputError
from tankfold.solve.charts.book import Charts
from tankfold.solve.charts.chart import Chart
from tankfold.solve.charts.situations import (
    Node,
    heading,
    parse_position,
    parse_situation,
    position_names,
)


class Found(NamedTuple):
    title: str
    chart: Chart


def select(
    charts: Charts,
    *,
    seats: int,
    position: str | None,
    situation: str,
    raiser: str | None,
    depth: str,
    antes: bool,
) -> list[Found]:
    """A position or raiser that is not given stands for each one in turn."""
    names, (kind, all_in) = position_names(seats), parse_situation(situation)
    blinds = float(parse_amount(depth.lower().removesuffix("bb"), "the depth"))
    if blinds < 1:
        raise InputError(f"the depth must be at least 1 big blind, not {depth}")
    actors = list(names) if position is None else [parse_position(position, seats)]
    leaders = [None, *names] if raiser is None else [parse_position(raiser, seats)]
    found = []
    for actor, leader in product(actors, leaders):
        chart = charts.find(Node(seats == 2, actor, kind, all_in, leader, blinds, antes))
        if chart and not chart.is_too_deep_for(blinds) and actor != leader:
            found.append(
                Found(heading(names[actor], kind, all_in, "" if leader is None else names[leader]), chart)
            )
    if not found:
        asked = heading(position or "anybody", kind, all_in, raiser or "")
        raise InputError(f"no chart covers {asked} with {seats} seats and {blinds:g} big blinds")
    return found
