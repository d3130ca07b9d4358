"""Options that are declared once, and that a command receives as one value."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Parameter, signature
from typing import Any

Command = Callable[..., None]


def grouped(
    name: str, gather: Callable[..., object], options: Iterable[Parameter] | None = None
) -> Callable[[Command], Command]:
    """Put the options in place of the command's parameter `name`, which gets what `gather` makes of them.

    By default they are the parameters of `gather`.
    """
    group = list(options or signature(gather).parameters.values())

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            value = gather(**{option.name: arguments.pop(option.name) for option in group})
            command(**arguments, **{name: value})

        parameters = [
            parameter.replace(kind=Parameter.KEYWORD_ONLY)
            for own in signature(command).parameters.values()
            for parameter in (group if own.name == name else [own])
        ]
        run.__dict__["__signature__"] = signature(command).replace(parameters=parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate
