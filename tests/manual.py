"""The README and the docs, taken apart, and the command line that their examples are held to."""

import re
import shlex
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

from typer.main import get_command

from tankfold.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}

_FENCE = re.compile(r"^ *```(\w*).*\n((?s:.*?))^ *```$", re.MULTILINE)
_PROGRAM = re.compile(r"(\$ )?(tankfold|python|pip|curl|\./\w+) ")


class Command(NamedTuple):
    line: str
    comment: str = ""
    output: str = ""  # as the page shows it, under a line that starts with $

    @property
    def words(self):
        return shlex.split(re.sub(r'(?<=")\$\((.*)\)(?=")', _substituted, self.line))


class Block(NamedTuple):
    language: str
    text: str

    @property
    def commands(self):
        if self.language == "python" or not _PROGRAM.match(self.text):
            return []
        text = re.sub(r"\\\n\s*", "", self.text)
        if text.startswith("$ "):
            parts = (part.partition("\n") for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:])
            return [Command(line, "", output) for line, _, output in parts]
        return [Command(*re.split(r"\s+# ", line, maxsplit=1)) for line in text.splitlines() if line]


def _substituted(found):
    return subprocess.run(["sh", "-c", found[1]], capture_output=True, text=True, check=True).stdout.strip()


def blocks(page):
    return [Block(*found) for found in _FENCE.findall(PAGES[page].read_text("utf-8"))]


def prose(page):
    return _FENCE.sub("", PAGES[page].read_text("utf-8"))


@cache
def _root():
    return get_command(app)


def resolve(words):
    """The command that the first words name, those words, and the rest."""
    command, used = _root(), 0
    while used < len(words) and words[used] in _subcommands(command):
        command, used = command.get_command(None, words[used]), used + 1
    return command, words[:used], words[used:]


def parse(words):
    """Raises what the command line would report, and runs nothing."""
    command, name, rest = resolve(words)
    assert not _subcommands(command), f"tankfold {shlex.join(words)} is no command"
    command.make_context(" ".join(name), list(rest))


def flags(name=()):
    """Of a command and all that are under it."""
    command = resolve(name)[0]
    own = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
    return own.union(["--help"], *(flags((*name, word)) for word in _subcommands(command)))


def _subcommands(command):
    return command.list_commands(None) if hasattr(command, "list_commands") else ()


def commands(name=()):
    words = _subcommands(resolve(name)[0])
    return [found for word in words for found in commands((*name, word))] or [" ".join(name)]
