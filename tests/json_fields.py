"""The field names of the commands' JSON, as pinned in data/surface/json.txt.

A line is a command, the place of an object in its document, and the object's fields:

    pushfold .ranges[]: all_in hands percent seat

The place `.` is the document itself. A field with `?` is sometimes absent, and `*` stands for keys that are
data. With TANKFOLD_UPDATE_SURFACE=1 what the tests see is added to the file. Nothing is removed, so delete a
line to rename one of its fields.
"""

import os
import re
from pathlib import Path

FOLDER = Path(__file__).parent / "data" / "surface"
UPDATING = os.environ.get("TANKFOLD_UPDATE_SURFACE") == "1"
HOW = "If that is meant, run the test with TANKFOLD_UPDATE_SURFACE=1."
_FIELD = re.compile("[a-z][a-z0-9_]*")


class Fields:
    def __init__(self, text=""):
        self._objects = {}  # by command and place: the fields that it always has, and all that it may have
        self.add(text)

    def add(self, text):
        for line in text.splitlines():
            head, _, names = line.partition(":")
            always = {name for name in names.split() if not name.endswith("?")}
            self._merge(tuple(head.rsplit(" ", 1)), always, set(names.replace("?", "").split()))

    def record(self, command, document):
        for place, names in self._walk(command, document, ""):
            self._merge((command, place), names, names)

    def problems(self, command, document):
        if (command, ".") not in self._objects:  # test_json_surface.py sees that no command is missing
            return []
        found = set()
        for place, names in self._walk(command, document, ""):
            always, allowed = self._objects.get((command, place), (set(), set()))
            found |= {f"{place} has a new field {name}" for name in names - allowed}
            found |= {f"{place} has lost its field {name}" for name in always - names}
        return sorted(found)

    def fields(self):
        """Each as its command and its place."""
        return {
            (command, f"{place.rstrip('.')}.{name}")
            for (command, place), (_, allowed) in self._objects.items()
            for name in allowed
        }

    def __str__(self):
        return "".join(
            " ".join(
                [f"{command} {place}:", *(name + "?" * (name not in always) for name in sorted(allowed))]
            )
            + "\n"
            for (command, place), (always, allowed) in sorted(self._objects.items())
        )

    def _merge(self, key, always, allowed):
        before = self._objects.get(key, (always, allowed))
        always, allowed = always & before[0], allowed | before[1]
        self._objects[key] = ({"*"}, {"*"}) if "*" in allowed else (always, allowed)

    def _walk(self, command, value, place):
        if isinstance(value, list):
            for item in value:
                if isinstance(item, dict | list):
                    yield from self._walk(command, item, f"{place}[]")
        elif isinstance(value, dict):
            place = re.sub(r"(\.\w+(?:\[\])?)\1$", r"\1", place)  # a tree has one line for all its levels
            _, allowed = self._objects.get((command, place or "."), ((), ()))
            is_data = "*" in allowed or not all(map(_FIELD.fullmatch, value))
            yield place or ".", {"*"} if is_data else set(value)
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
