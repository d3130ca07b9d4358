"""From the lines of a strategy to its graph. `docs/expert.md` has the syntax."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from tankfold.base.errors import InputError, quote
from tankfold.expert.comparisons import SCHEME_TYPES, comparison, hands, scheme_entry
from tankfold.expert.conclusions import parse_conclusion
from tankfold.expert.graph import Graph, Kind, Node
from tankfold.expert.quantities import BY_KEY, FACTS, key
from tankfold.expert.source import Line, LineError

MAX_ERRORS = 20  # that are listed at once
MAX_NESTING = 50
MAX_NAME = 200
MAX_NAME_PARTS = 15  # brackets, AND, OR, NOT, and the words between them
MAX_CONDITIONS = 1_000_000
MAX_DIFFERENT = 100_000  # conditions, each of which has to be read

_LONGEST_TEXT = 300  # of a group, which repeats that of its parts at each depth

_FACT = re.compile(r"fact ?: ?(.*)", re.IGNORECASE)
_TOKENS = re.compile(r"(\[[^\[\]]*\]|[\[\](),]|(?<![^ (),\]])(?:and|or|not)(?![^ (),\[]))", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[<>=] ?[0-9]+,[0-9]+(?: ?bb|%)?(?![^ ,)])", re.IGNORECASE)
_MARKS = {",", "(", ")", "[", "]", "and", "or", "not"}
_BUILT_IN = {key(name): (name, meaning) for name, meaning in FACTS.items()}


def parse(lines: Sequence[Line], errors: list[LineError] | None = None) -> Graph:
    """A name that nothing defines is no error, since the paper's own lines have such: it is just false.

    Given `errors`, a rule that cannot be read is noted there, and reading goes on.
    """
    graph = Graph()
    split = [(line, [part.strip() for part in line.text.rstrip("; ").split(";")]) for line in lines]
    defined = [_declare(graph, line, parts) for line, parts in split]
    conditions = _Conditions(graph)
    for (line, parts), fact in zip(split, defined, strict=True):
        try:
            if _is_scheme(parts):
                test = Node("test", " ".join(parts[2:]), test=scheme_entry(parts[2], parts[3], parts[4:]))
                rule = graph.add(Node("rule", parts[0], [graph.shared(test)], line))
            else:
                rule = _rule(graph, conditions, line, parts, fact)
        except InputError as error:
            if errors is None or len(errors) + 1 == MAX_ERRORS:
                raise line.error(error) from None
            errors.append(line.error(error))
            continue
        if fact is not None:
            graph.nodes[fact].children.append(rule)
    return graph


def _is_scheme(parts: list[str]) -> bool:
    return len(parts) > 3 and parts[1].lower() in SCHEME_TYPES


def _declare(graph: Graph, line: Line, parts: list[str]) -> int | None:
    """The fact that a line defines, if it does."""
    found = _FACT.fullmatch(parts[0])
    if not (found or _is_scheme(parts)):
        return None
    name = found[1] if found else parts[0]
    if not key(name) or len(name) > MAX_NAME or "," in name or name.lower() in _MARKS:
        raise line.error(
            f"{quote(name)} cannot be a fact's name, which is 1 to {MAX_NAME} letters with no comma"
        )
    if len(_split(name)) > MAX_NAME_PARTS:
        raise line.error(f"the name {quote(name)} has more parts than the limit of {MAX_NAME_PARTS}")
    if key(name) not in graph.facts:
        graph.facts[key(name)] = graph.add(Node("fact", name, line=line))
    return graph.facts[key(name)]


def _rule(graph: Graph, conditions: "_Conditions", line: Line, parts: list[str], fact: int | None) -> int:
    conclusion = parse_conclusion(parts[0]) if fact is None else None
    if len(parts) > 2:
        raise InputError(
            "a rule has one `;`, and commas between its conditions; "
            "a scheme's entry is like `Short; Numeric; stack; Less than; 10`"
        )
    if fact is not None and ";" not in line.text:
        raise InputError("a `;` must follow the fact's name, and then its conditions")
    needs = conditions.read(parts[1], line) if parts[1:] else []
    if conclusion and conclusion.kind == "check":
        needs += conditions.read("to call = 0", line)
    rule = graph.add(Node("rule", parts[0] if fact is None else graph.nodes[fact].text, needs, line))
    graph.rules += 1
    if conclusion:
        graph.actions[rule] = conclusion
    return rule


class _Conditions:
    """From the loosest: the comma, OR, AND, NOT. A defined name that holds these words comes first."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._atoms: dict[str, int] = {}
        names = sorted((_split(graph.nodes[fact].text) for fact in graph.facts.values()), key=len)
        self._longest_name = {key(parts[0]): len(parts) for parts in names}  # by how it starts
        self._tokens: list[str] = []
        self._at = self._count = self._different = 0
        self._line = Line("", 0, "")

    def read(self, text: str, line: Line) -> list[int]:
        """The conditions that must all hold."""
        if found := _DECIMAL_COMMA.search(text):
            raise InputError(
                f"{quote(found[0])} is ambiguous; write a decimal point, or a space after the comma"
            )
        self._tokens, self._at, self._line = _split(text.rstrip(", ")), 0, line
        self._count += (len(self._tokens) + 1) // 2
        if self._count > MAX_CONDITIONS:
            raise InputError(f"there are more conditions than the limit of {MAX_CONDITIONS:,}")
        found_all = self._series(",", lambda: self._either(0))
        if self._at < len(self._tokens):
            raise InputError(
                f"{quote(self._tokens[self._at])} is out of place; is a comma or bracket missing?"
            )
        return found_all

    def _take(self, mark: str) -> bool:
        is_next = self._at < len(self._tokens) and self._tokens[self._at].lower() == mark
        self._at += is_next
        return is_next

    def _series(self, mark: str, part: Callable[[], int]) -> list[int]:
        found = [part()]
        while self._take(mark):
            found.append(part())
        return found

    def _joined(self, kind: Kind, parts: list[int]) -> int:
        if len(parts) == 1:
            return parts[0]
        text = (" OR " if kind == "any" else " AND ").join(self._graph.nodes[part].text for part in parts)
        return self._graph.shared(Node(kind, f"({_cut(text)})", parts))

    def _either(self, depth: int) -> int:
        def both() -> int:
            return self._joined("all", self._series("and", lambda: self._single(depth)))

        return self._joined("any", self._series("or", both))

    def _single(self, depth: int) -> int:
        if depth > MAX_NESTING:
            raise InputError(f"brackets and NOTs are nested deeper than the limit of {MAX_NESTING}")
        token = self._tokens[self._at] if self._at < len(self._tokens) else ""
        longest = self._longest_name.get(key(token), 0)
        for end in range(min(self._at + longest, len(self._tokens)), self._at + 1, -1):
            if (fact := self._graph.facts.get(key("".join(self._tokens[self._at : end])))) is not None:
                self._at = end
                return fact
        if self._take("not"):
            inner = self._single(depth + 1)
            return self._graph.shared(Node("not", f"NOT {_cut(self._graph.nodes[inner].text)}", [inner]))
        if self._take("("):
            inner = self._joined("all", self._series(",", lambda: self._either(depth + 1)))
            if not self._take(")"):
                raise InputError("a `(` is not closed")
            return inner
        if token == "[":
            raise InputError("a `[` is not closed")
        if not token or token.lower() in _MARKS:
            raise InputError(f"a condition is missing {f'before {quote(token)}' if token else 'at the end'}")
        self._at += 1
        if (name := token.casefold()) not in self._atoms:
            self._atoms[name] = self._atom(token)
        return self._atoms[name]

    def _atom(self, text: str) -> int:
        graph, name = self._graph, key(text)
        if name in graph.facts:
            return graph.facts[name]
        self._different += max(1, text.count("%"))
        if self._different > MAX_DIFFERENT:
            raise InputError(f"there are more different conditions than the limit of {MAX_DIFFERENT:,}")
        if name in _BUILT_IN:
            title, meaning = _BUILT_IN[name]
            tests = [Node("test", part, test=comparison(part)) for part in meaning.split(", ")]
            if len(tests) == 1:
                return graph.shared(Node("test", title, test=tests[0].test))
            return graph.shared(Node("all", title, list(map(graph.shared, tests))))
        if text.startswith("["):
            return graph.shared(Node("hands", text, hands=hands(text[1:-1])))
        if test := comparison(text):
            return graph.shared(Node("test", text, test=test))
        if name in BY_KEY:
            raise InputError(f"{quote(text)} is a quantity; compare it with something, as in `{text} > 1`")
        with suppress(InputError):
            return graph.shared(Node("hands", text, hands=hands(text)))
        return graph.add(Node("unknown", text, line=self._line))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}..."


def _split(text: str) -> list[str]:
    return [token for part in _TOKENS.split(text) if (token := part.strip())]
