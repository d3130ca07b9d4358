"""Bots by name: the compiled ones, advisors that play, and users' own from a file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import iscoroutinefunction, signature
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.base.user_code import described, find, read_source
from tankfold.bots import expert
from tankfold.bots.advisors import ADVISORS, Context, module_of
from tankfold.bots.compiled.asking import CompiledBot
from tankfold.bots.compiled.choosing import NAMES
from tankfold.bots.stalls import reporting_stalls
from tankfold.game.action import Action
from tankfold.game.spot import Spot
from tankfold.solve.charts import load_charts

# It may also have a method or attribute `after_hand`, which gets each `Hand` as its own seat saw it.
Bot = Callable[[Spot, Random], Action]

PYTHON = -1
_SOLVER_SECONDS = 2.0  # for one decision of the `solver` bot


class Kind(NamedTuple):
    """A built-in bot that is more than an advisor at the table. Its name may be followed by `:ARGUMENT`."""

    make: Callable[[str], Bot]  # a new bot, from what `read` gave
    read: Callable[[str], str] | None = None  # from the argument to text that another process can use
    learns: bool = True


KINDS: dict[str, Kind] = {
    "expert": Kind(expert.ExpertBot, expert.portable, learns=False),
    "cases": Kind(
        lambda base: module_of("cases").make_bot(base), lambda name: module_of("cases").read_base(name)
    ),
    "pbot": Kind(lambda _: module_of("pbot").PBot()),
    "predictor": Kind(lambda _: module_of("predictor").play, learns=False),
}


@dataclass(frozen=True, slots=True)
class Entrant:
    """Who takes a seat. One given by name can be sent to another process, since it carries its source."""

    name: str
    compiled: int = PYTHON  # the number of a compiled bot
    file: str = ""
    source: str = field(default="", repr=False)
    given: Any = None  # the caller's own object

    @property
    def may_learn(self) -> bool:
        if self.compiled != PYTHON:
            return self.name == "shark"
        if kind := self._kind():
            return kind.learns
        found = self._found()
        return found is None or isinstance(found, type) or hasattr(found, "after_hand")

    @property
    def never_forgets(self) -> bool:
        """It learns, and being no class, it cannot be made anew."""
        found = None if self.compiled != PYTHON else self._found()
        return hasattr(found, "after_hand") and not isinstance(found, type)

    def _kind(self) -> Kind | None:
        return None if self.file or self.given is not None else KINDS.get(self.name.partition(":")[0])

    def _found(self) -> Any:
        return find(self.file, self.source, self.name.rpartition(":")[2]) if self.file else self.given

    def make(self) -> Bot:
        """The bot for one session. A class gives a new one each time, which has learnt nothing."""
        if self.compiled != PYTHON:
            return CompiledBot(self.name)
        if kind := self._kind():
            return kind.make(self.source)
        if self.given is None and not self.file:
            return _AdvisorBot(self.name)
        found = self._found()
        try:
            bot: Bot = found() if isinstance(found, type) else found
        except (Exception, SystemExit) as error:
            raise InputError(f"cannot make a {self.name} without arguments: {described(error)}") from error
        if bot is not found:
            _check_call(bot, self.name)
        return bot


BotLike = str | Bot | Callable[[], Bot] | Entrant  # a name, `file.py:function`, a bot, or a class of bots


def entrant(bot: BotLike) -> Entrant:
    """Raises InputError for an unknown name, or a file that does not load."""
    if isinstance(bot, Entrant):
        return bot
    if not isinstance(bot, str):
        if not callable(bot):
            raise InputError(
                f"a bot is a name or a function of a spot and a generator, not {quote(repr(bot))}"
            )
        name = str(getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__))
        _check_call(bot, name)
        return Entrant(name, given=bot)
    if bot in NAMES:
        return Entrant(bot, NAMES.index(bot))
    name, _, argument = bot.partition(":")
    if (kind := KINDS.get(name)) and (kind.read or name == bot):
        return Entrant(bot, source=kind.read(argument) if kind.read else "")
    if bot in ADVISORS:
        return Entrant(bot)
    file, _, function = bot.rpartition(":")
    if bot.lower().endswith(".py"):
        raise InputError(f"name the bot's function or class too, like {bot}:my_bot")
    if not file.lower().endswith(".py"):
        names = ", ".join(dict.fromkeys([*ADVISORS, *KINDS]))
        raise InputError(f"unknown bot {quote(bot)}; give file.py:function, or one of {names}")
    path = Path(file).expanduser().absolute()
    source = read_source(path)
    with reporting_stalls():
        _check_call(find(str(path), source, function), bot)
    return Entrant(bot, file=str(path), source=source)


def _check_call(bot: Any, name: str) -> None:
    """A bot that cannot even be called would fold every hand, and its result would look like a strategy's."""
    if isinstance(bot, type):
        return  # each one made is checked
    if not callable(bot):
        raise InputError(f"{name} needs a method __call__(self, spot, rng)")
    if iscoroutinefunction(bot):
        raise InputError(f"{name} is async, but a bot is a plain function of (spot, rng)")
    try:
        takes = signature(bot, follow_wrapped=False)
    except (TypeError, ValueError, NameError):  # written in C, or with annotations that cannot be read
        return
    try:
        takes.bind(None, None)
    except TypeError:
        raise InputError(
            f"{name} takes ({', '.join(takes.parameters)}), but a bot takes (spot, rng)"
        ) from None


def built_in(name: str, db: str | None) -> Entrant:
    """A built-in bot, for which `db` takes the place of the default store."""
    return Entrant(name, source=module_of("cases").base_in(db or "")) if name == "cases" else entrant(name)


class _AdvisorBot:
    """Draws from an advisor's mix. Where the advisor abstains, `shark` plays."""

    def __init__(self, name: str) -> None:
        self._advisor, self._fallback = ADVISORS[name], CompiledBot("shark")
        self._context = Context(load_charts(None), budget=_SOLVER_SECONDS, threads=1)
        self.after_hand = self._fallback.after_hand

    def __call__(self, spot: Spot, rng: Random) -> Action:
        options = self._advisor(spot, self._context).options
        if not options:
            return self._fallback(spot, rng)
        return rng.choices(options, [option.probability for option in options])[0].action
