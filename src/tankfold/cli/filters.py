"""The options that choose among stored hands, declared once for every command that takes them."""

from collections.abc import Iterable
from inspect import Parameter
from typing import Annotated

from typer import Option

from tankfold.base.errors import InputError
from tankfold.cli.groups import grouped

_FILTERS = {
    "site": ("NAME", "Only this site, like pokerstars."),
    "game": ("cash|tournament", "Only this kind of game."),
    "stakes": ("SB/BB|ENTRY", "Only these blinds, or tournaments of this entry."),
    "position": ("BTN,CO,...", "Only hands played from these seats."),
    "players": ("N|A-B", "Only hands with so many players dealt in."),
    "depth": ("A-B", "Only effective stacks between two of 0, 10, 20, 40, 80 and 150 big blinds."),
    "since": ("DATE", "From this year, month or day, like 2024-03."),
    "until": ("DATE", "Up to and including it."),
}
Filters = dict[str, str]


def refuse_with_paths(flags: Iterable[str]) -> None:
    for flag in flags:
        raise InputError(f"--{flag} chooses among stored hands; import the files, then give no PATH")


def _given(**values: str | None) -> Filters:
    return {name: value for name, value in values.items() if value is not None}


def _option(name: str, metavar: str, text: str) -> Parameter:
    annotation = Annotated[str | None, Option(f"--{name}", metavar=metavar, help=text)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


with_filters = grouped("filters", _given, [_option(name, *words) for name, words in _FILTERS.items()])
