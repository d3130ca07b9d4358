"""From a rule file and those that it includes to numbered lines, without comments."""

import re
from pathlib import Path
from typing import NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.formats.text import read_text

VERSION = 1  # a file that states none is version 1
MAX_BYTES = 20_000_000  # of all files together
MAX_FILES = 200
MAX_LINES = 200_000
MAX_RAW_LINES = 1_000_000  # with comments and blank ones
MAX_LINE_CHARS = 20_000

SHIPPED = ("always-fold", "basic", "sit-and-go")
USUAL = "sit-and-go"
FOLDER = Path(__file__).parent / "strategies"

_COMMENT = re.compile(r"(?:^|\s)(?:#(?![0-9])|//).*|^#.*")  # `Rule #2` is a name
_NUMBERING = re.compile(r"^[0-9]{1,6}(?:\t|[.)]\s|\s+(?=(?:fact\s*:|raise\s*;)))\s*", re.IGNORECASE)
_STARTS_ANEW = re.compile(r".*;|(?:include|version) ?:|(?:fold|check|call|raise|abstain)$", re.IGNORECASE)
_DIRECTIVE = re.compile(r"(include|version)(?:\s*:\s*|\s+)([^;]+);?", re.IGNORECASE)
_AS_TYPED = str.maketrans(
    {"\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "\u00d7": "x", "\u200b": "", "\ufeff": ""}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u201c\u201d", '"')
)


class Line(NamedTuple):
    file: str
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.number}"

    def error(self, cause: object) -> "LineError":
        error = LineError(f"{self.place}: {cause}")
        error.line, error.cause = self, str(cause)
        return error


class LineError(InputError):
    line: Line
    cause: str


def read_source(name: str | Path) -> list[Line]:
    """The lines of a file or a shipped strategy, with each included file in its place, once."""
    reader = _Reader()
    reader.read(find(str(name), Path()), ())
    return reader.lines


def text_source(text: str, name: str = "rules") -> list[Line]:
    """The same for rules that are in no file, and so can include only shipped ones."""
    reader = _Reader()
    reader.take(name, text, ())
    return reader.lines


def find(name: str, folder: Path | None) -> Path:
    """A file of the user's comes before a shipped one of the same name."""
    try:
        path = folder / Path(name).expanduser() if folder else Path(name)
        if folder and path.exists() and not path.is_dir():
            return path
    except (OSError, RuntimeError, ValueError):
        raise InputError(f"{quote(name)} cannot be the name of a file") from None
    for shipped in FOLDER.glob("*.rgp"):
        if name.lower() in (shipped.name, shipped.stem):
            return shipped
    raise InputError(f"there is no rule file {quote(str(path), 300)}; shipped are {', '.join(SHIPPED)}")


class _Reader:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._seen: set[Path] = set()
        self._size = self._raw_lines = 0

    def read(self, path: Path, parents: tuple[Path, ...]) -> None:
        self._seen.add(path.resolve())
        name = path.name if path.parent == FOLDER else str(path)
        self.take(name, read_text(path, MAX_BYTES), (*parents, path))

    def take(self, name: str, text: str, parents: tuple[Path, ...]) -> None:
        self._size += len(text)
        if self._size > MAX_BYTES:
            raise InputError(f"with {name}, the rules are larger than the limit of {MAX_BYTES:,} bytes")
        self._raw_lines += text.count("\n")
        if self._raw_lines > MAX_RAW_LINES:
            raise InputError(f"with {name}, there are more lines than the limit of {MAX_RAW_LINES:,}")
        for line in _statements(name, text):
            if not (found := _DIRECTIVE.fullmatch(line.text)):
                self.lines.append(line)
                if len(self.lines) > MAX_LINES:
                    raise line.error(f"there are more rules than the limit of {MAX_LINES:,}")
            elif found[1].lower() == "include":
                self._include(line, found[2].strip(" \"'"), parents)
            elif found[2].strip() != str(VERSION):
                raise line.error(f"this file is in format version {quote(found[2])}; only {VERSION} is known")

    def _include(self, line: Line, name: str, parents: tuple[Path, ...]) -> None:
        try:
            path = find(name.replace("\\", "/"), parents[-1].parent if parents else None)
        except InputError as error:
            raise line.error(error) from None
        if path.resolve() in [parent.resolve() for parent in parents]:
            loop = " > ".join(file.name for file in (*parents, path))
            raise line.error(f"the files include each other in a loop: {loop}")
        if not path.is_file():
            raise line.error(f"{path} is not an ordinary file")
        if path.resolve() not in self._seen:
            if len(self._seen) == MAX_FILES:
                raise line.error(f"more files are included than the limit of {MAX_FILES}")
            self.read(path, parents)


def _statements(file: str, text: str) -> list[Line]:
    """A line goes on in the next if that is no rule, and it ends in a comma, AND, OR or an open bracket."""
    lines: list[Line] = []
    brackets = 0
    for number, raw in enumerate(text.translate(_AS_TYPED).split("\n"), 1):
        line = Line(file, number, raw)
        if "\0" in raw:
            raise line.error("this is not a text file")
        if len(raw) <= MAX_LINE_CHARS:
            line = line._replace(text=" ".join(_NUMBERING.sub("", _COMMENT.sub("", raw)).split()))
            if not line.text:
                continue
            opened = sum(map(line.text.count, "[(")) - sum(map(line.text.count, "])"))
            is_open = brackets > 0 or (lines and lines[-1].text[-4:].lower().endswith((",", " or", " and")))
            if is_open and not _STARTS_ANEW.match(line.text):
                first = lines.pop()
                line, opened = first._replace(text=f"{first.text} {line.text}"), brackets + opened
            brackets = opened
        if len(line.text) > MAX_LINE_CHARS:
            raise line.error(f"the line is longer than the limit of {MAX_LINE_CHARS:,} characters")
        lines.append(line)
        if len(lines) > MAX_LINES:
            raise line.error(f"there are more rules than the limit of {MAX_LINES:,}")
    return lines
