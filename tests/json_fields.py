"""The fields of the commands' JSON, as pinned in data/surface/json.txt.

A line is a command, the place of an object in its document, and the object's fields:

    pushfold .ranges[]: all_in=[number] hands=object percent=number seat=number

The place `.` is the document itself. A field with `?` is sometimes absent, and `*` stands for keys that are
data. Null and an empty list suit every type, since a test may never see them; so does any value where no type
is given, or `any`. With TANKFOLD_UPDATE_SURFACE=1 what the tests see is added to the file. Nothing is
removed, so delete a line to change one of its fields.
"""

import os
import re
from collections import defaultdict
from pathlib import Path

FOLDER = Path(__file__).parent / "data" / "surface"
UPDATING = os.environ.get("TANKFOLD_UPDATE_SURFACE") == "1"
HOW = "If that is meant, run the test with TANKFOLD_UPDATE_SURFACE=1."
_FIELD = re.compile("[a-z][a-z0-9_]*")
_TYPES = {bool: "bool", int: "number", float: "number", str: "text", dict: "object"}


def _types_of(values):
    inner = {f"[{kind}]" for value in values if isinstance(value, list) for kind in _types_of(value)}
    return inner | {_TYPES[type(value)] for value in values if type(value) in _TYPES}


class Fields:
    def __init__(self, text=""):
        self._objects = {}  # by command and place: the fields that it always has, and all that it may have
        self._types = defaultdict(set)  # by command, place and field
        self.add(text)

    def add(self, text):
        for line in text.splitlines():
            head, _, fields = line.partition(":")
            found = re.findall(r"([\w*]+)(\??)=?(\S*)", fields)
            types = {name: set(kinds.split("|")) - {""} for name, _, kinds in found}
            self._merge(tuple(head.rsplit(" ", 1)), {name for name, mark, _ in found if not mark}, types)

    def record(self, command, document):
        for place, types in self._walk(command, document, ""):
            self._merge((command, place), set(types), types)

    def problems(self, command, document):
        if (command, ".") not in self._objects:  # test_json_surface.py sees that no command is missing
            return []
        found = set()
        for place, types in self._walk(command, document, ""):
            always, allowed = self._objects.get((command, place), (set(), set()))
            found |= {f"{place} has a new field {name}" for name in types.keys() - allowed}
            found |= {f"{place} has lost its field {name}" for name in always - types.keys()}
            for name, kinds in types.items():
                if (pinned := self._types[command, place, name]) and "any" not in pinned:
                    found |= {f"{place} has {kind} as its field {name}" for kind in kinds - pinned}
        return sorted(found)

    def fields(self):
        """Each as its command and its place."""
        return {
            (command, f"{place.rstrip('.')}.{name}")
            for (command, place), (_, allowed) in self._objects.items()
            for name in allowed
        }

    def __str__(self):
        return "".join(f"{' '.join(self._words(*key))}\n" for key in sorted(self._objects))

    def _words(self, command, place):
        always, allowed = self._objects[command, place]
        yield f"{command} {place}:"
        for name in sorted(allowed):
            kinds = self._types[command, place, name]
            shown = "any" if "any" in kinds else "|".join(sorted(kinds))
            yield name + "?" * (name not in always) + f"={shown}" * bool(shown)

    def _merge(self, key, always, types):
        before = self._objects.get(key, (always, set()))
        always, allowed = always & before[0], types.keys() | before[1]
        self._objects[key] = ({"*"}, {"*"}) if "*" in allowed else (always, allowed)
        for name, kinds in types.items():
            self._types[*key, "*" if "*" in allowed else name] |= kinds

    def _walk(self, command, value, place):
        if isinstance(value, list):
            for item in value:
                if isinstance(item, dict | list):
                    yield from self._walk(command, item, f"{place}[]")
        elif isinstance(value, dict):
            place = re.sub(r"(\.\w+(?:\[\])?)\1$", r"\1", place)  # a tree has one line for all its levels
            _, allowed = self._objects.get((command, place or "."), ((), ()))
            is_data = "*" in allowed or not all(map(_FIELD.fullmatch, value))
            fields = {"*": value.values()} if is_data else {name: [item] for name, item in value.items()}
            yield place or ".", {name: _types_of(items) for name, items in fields.items()}
            for name, item in value.items():
                if isinstance(item, dict | list):
                    yield from self._walk(command, item, f"{place}.{'*' if is_data else name}")


PINNED = Fields((FOLDER / "json.txt").read_text("utf-8"))


def check(command, document):
    if UPDATING:
        PINNED.record(command, document)
    elif problems := PINNED.problems(command, document):
        raise AssertionError(f"The JSON of `{command}` has changed: {'; '.join(problems)}. {HOW}")


def save():
    (FOLDER / "json.txt").write_text(str(PINNED), "utf-8", newline="\n")
