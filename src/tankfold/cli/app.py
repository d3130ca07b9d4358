"""The `tankfold` command: its subcommands, and what they all share."""

import gc
import inspect
import logging
import os
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from types import ModuleType
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup
from typer.main import get_command

from tankfold.base.shell import expanded
from tankfold.cli.failures import explaining, prepare_streams
from tankfold.cli.options import Seed, Threads

# Each is a module of this package with a function `command`, or a package with `COMMANDS` of its own.
COMMANDS = (
    "review",
    "web",
    "drill",
    "import_",
    "stats",
    "mine",
    "advise",
    "scan",
    "layout",
    "match",
    "sng",
    "play",
    "predict",
    "join",
    "serve",
    "rules",
    "cases",
    "solve",
    "walk",
    "solve_flops",
    "pushfold",
    "cfr",
    "tictactoe",
    "charts",
    "equity",
    "icm",
    "outs",
    "starting_hands",
    "flop_table",
    "read",
    "audit",
    "export",
    "rebuild",
)

_EVERYWHERE = {"seed": Seed, "threads": Threads, "db": Annotated[str | None, typer.Option(hidden=True)]}


class _OnDemand(TyperGroup):
    """Imports and builds a command only when it is asked for, which keeps the start quick."""

    package, modules = "tankfold.cli", tuple[str, ...](COMMANDS)

    def list_commands(self, ctx: Any) -> list[str]:
        return [module.rstrip("_").replace("_", "-") for module in self.modules]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        modules = dict(zip(self.list_commands(ctx), self.modules, strict=True))
        for word in [cmd_name] if cmd_name in modules else modules:  # a suggestion needs them all
            if word not in self.commands:
                self.commands[word] = _build(word, import_module(f"{self.package}.{modules[word]}"))
        return self.commands.get(cmd_name)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        modules = (import_module(f"{self.package}.{name}") for name in self.modules)
        lines = (str(getattr(module, "command", module).__doc__).partition("\n")[0] for module in modules)
        with formatter.section("Commands"):
            formatter.write_dl(list(zip(self.list_commands(ctx), lines, strict=True)))


class _Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """A metavar has its own brackets and dots, to which some versions of Typer would add more."""
        arguments = (one for one in self.params if isinstance(one, TyperArgument))
        return ["[OPTIONS]", *(one.metavar or str(one.name).upper() for one in arguments)]


def _build(word: str, module: ModuleType) -> Any:
    if hasattr(module, "command"):
        alone = typer.Typer(add_completion=False, rich_markup_mode=None)
        alone.command(word, cls=_Command)(_wrap(module.command))
        return get_command(alone)
    group = _OnDemand(name=word, help=module.__doc__, no_args_is_help=True, rich_markup_mode=None)
    group.package, group.modules = module.__name__, module.COMMANDS
    return group


app = typer.Typer(
    cls=_OnDemand,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tankfold {version('tankfold')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Study Texas Hold'em: what to do, why, and what each mistake cost.

    Start with: tankfold review --example
    """


def _wrap(command: Callable[..., None]) -> Callable[..., None]:
    """Turn unusable input into exit 2, and accept --seed, --threads and --db where they change nothing."""
    signature = inspect.signature(command)
    unused = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _EVERYWHERE.items()
        if name not in signature.parameters
    ]

    @wraps(command)
    def run(**arguments: Any) -> None:
        with explaining():
            command(**{name: arguments[name] for name in signature.parameters})

    run.__dict__["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), *unused])
    run.__annotations__ = {**_EVERYWHERE, **command.__annotations__}
    return run


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tankfold.cli.output import warn

        warn(self.format(record))  # with its traceback, if it has one


def main() -> None:
    # Work is spread over our own threads, which --threads caps. BLAS must not add more.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    prepare_streams()
    # Hands hold no cycles, and collecting after each 700 objects slows reading by a tenth.
    gc.set_threshold(50_000)
    log = logging.getLogger("tankfold")
    log.addHandler(_ToStderr())
    log.setLevel(logging.INFO)
    arguments = list(expanded(sys.argv[1:])) if sys.platform == "win32" else None
    app(arguments, prog_name="tankfold")
