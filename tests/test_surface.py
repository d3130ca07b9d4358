"""What users' programs rely on, pinned in data/surface. TANKFOLD_UPDATE_SURFACE=1 rewrites the files.

The text holds nothing that a library words: no help, no annotations, and no names of private classes.
"""

import dis
import inspect
import json
import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from json_fields import FOLDER, HOW, UPDATING, Fields
from typer.main import get_command

import tankfold as tf
from tankfold.cli.app import app
from tankfold.web.app import create_app
from tankfold.web.state import State

DOCS = Path(__file__).parent.parent / "docs"

# By how a row of the docs' tables starts, the classes whose attributes it names.
ROWS = {
    "`Cards.": "Cards",
    "`Hole.": "Hole",
    "`Range.": "Range",
    "`equity(": "Equity",
    "`outs(": "Outs",
    "`pushfold(": "PushFold",
    "An entry of `ranges` | `seat`": "PushRange",
    "`solve_game(": "GameSolution Play",
    "`hole`": "Spot",
    "`pot`": "Spot",
    "`stacks`, ": "Spot",
    "`moves`": "Spot Move",
    "`setup`": "Spot Setup",
    "`fold()`": "Spot Action",
    "`advise(": "Advice",
    "An option": "Option",
    "An entry of `ranges` | `title`": "NamedRange",
    "`Client(": "Client",
    "`review(": "Review",
    "A decision": "Decision",
    "An ungraded one": "Ungraded",
    "`match(": "Match MatchScore",
    "`round_robin(": "RoundRobin Pairing",
    "`sng(": "SitAndGos SitAndGoScore",
    "A fault": "Fault",
    "`read_hands(": "History Skipped",
    "`audit(": "Audit",
    "`Hand`": "Hand Player",
    "`import_hands(": "Imported",
    "`stats(": "Stats PlayerStats",
    "Figures": "Figures",
    "An entry of `counts`": "Ratio",
    "An entry of `winnings`": "Winnings",
    "An entry of `tournaments`": "Returns",
    "`scan(": "Reading",
    "`.solve(": "Solution",
    "`.save(": "Solution",
    "`.ev`": "Solution",
    "`.at(": "Solution SolvedNode",
    "`solve_flops(": "FlopResult",
}
# The classes for which the docs refer to the fields of a command's JSON.
AS_IN_JSON = {
    "Finish": "name place prize",
    "NodeFigures": "action_ev combos equity ev share strategy",
    "SeatReading": "bet in_hand label name seat stack",
    "SolvedNode": "actions board line player pot reach stacks to_call warning",
    "Summary": "bounty buy_in currency entrants fee finishes id prize_pool prizes_hold_bounties site",
}
PUBLIC = {name: getattr(home, name) for home in (tf, tf.results) for name in home.__all__}
MADE_BY_USERS = ("Client", "Filter", "Range", "Solution")


def compare(name, lines):
    text = "".join(f"{line}\n" for line in lines)
    if UPDATING:
        (FOLDER / name).write_text(text, "utf-8", newline="\n")
    assert text == (FOLDER / name).read_text("utf-8"), f"{name} has changed. {HOW}"


def literal(value):
    return json.dumps(value, default=lambda other: other.as_posix() if isinstance(other, Path) else "...")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(
        inspect.Signature([one.replace(annotation=one.empty) for one in parameters if one.name != "self"])
    )


def attributes(owner, words):
    fields = {name for base in owner.__mro__ for name in inspect.get_annotations(base)}
    if inspect.isfunction(owner.__init__):
        fields |= {
            step.argval for step in dis.get_instructions(owner.__init__) if step.opname == "STORE_ATTR"
        }
    for word in sorted(words):
        value = getattr(owner, word, None)
        if inspect.isfunction(value) or inspect.ismethod(value):
            yield word + signature(value)
        elif word in fields or any(word in vars(base) for base in owner.__mro__ if base is not tuple):
            yield word


def documented():
    """Each public class with the attributes that the docs give it."""
    found = {name: set(attributes(PUBLIC[name], words.split())) for name, words in AS_IN_JSON.items()}
    assert found == {name: set(words.split()) for name, words in AS_IN_JSON.items()}
    rows = [line[2:] for page in ("api.md", "solver.md") for line in read(page) if line.startswith("| ")]
    for start, classes in ROWS.items():
        row = next(row for row in reversed(rows) if row.startswith(start))
        words = dict.fromkeys(re.findall(r"`(?:\w*\.)?(\w+)[`(]", row))
        named = {name: set(attributes(PUBLIC[name], words)) for name in classes.split()}
        known = {*PUBLIC, "__main__", "None", "len", "in", "str"}
        known.update(re.findall(r"\w+", str(list(named.values())) + row.split("|")[0]))
        assert words.keys() <= known, f"the docs name what {classes} lacks"
        for name, some in named.items():
            found.setdefault(name, set()).update(some)
    return found


def read(page):
    text = (DOCS / page).read_text("utf-8")
    return (text if page == "api.md" else text.partition("## Python")[2].partition("\n## ")[0]).splitlines()


def test_the_python_api():
    def exported(name):
        value = getattr(tf, name)
        if inspect.ismodule(value):
            return f"module {name}"
        if not inspect.isclass(value) or name in MADE_BY_USERS:
            return name + signature(value)
        bases = [base.__name__ for base in value.__mro__[1:] if base in (tf.InputError, ValueError)]
        return f"class {name}" + (f"({bases[0]})" if bases else "")

    names = [*map(exported, tf.__all__), f"Spot.parse{signature(tf.Spot.parse)}"]
    for name, found in sorted(documented().items()):
        names += ["", "results." * (name in tf.results.__all__) + name, *sorted(f"  .{one}" for one in found)]
    compare("python.txt", names)


def our_classes(annotation):
    own = (
        {annotation}
        if inspect.isclass(annotation) and annotation.__module__.startswith("tankfold")
        else set()
    )
    return own.union(*map(our_classes, get_args(annotation)))


def given_by(owner, name):
    member = getattr(owner, name, None)
    member = getattr(member, "fget", None) or getattr(member, "func", member)  # a property, perhaps cached
    if inspect.isfunction(member) or inspect.ismethod(member):
        return get_type_hints(member)["return"]
    return get_type_hints(owner).get(name)


def test_every_result_and_its_parts_can_be_annotated_and_no_other_class_is_public():
    functions = [name for name in tf.__all__ if inspect.isfunction(PUBLIC[name])]
    functions.remove("poker_env")  # it gives PettingZoo's AECEnv
    given = [given_by(tf, name) for name in functions]
    described = documented()
    given += [given_by(PUBLIC[name], one.partition("(")[0]) for name in described for one in described[name]]
    reached = set().union(*map(our_classes, given)) - {PUBLIC[name] for name in tf.__all__}
    assert reached == {PUBLIC[name] for name in tf.results.__all__}
    assert set(tf.results.__all__) <= described.keys()


def commands(command, words):
    yield " ".join(words)
    flags = []
    for parameter in command.params:
        is_option = parameter.param_type_name == "option"
        names = "/".join([*parameter.opts, *parameter.secondary_opts]) if is_option else ""
        default = parameter.default
        is_set = isinstance(default, str | int | float | Path) and default is not False and default != ""
        notes = ["required"] * parameter.required + ["repeatable"] * parameter.multiple
        line = "  " + " ".join(filter(None, [names, parameter.metavar, *(f"({note})" for note in notes)]))
        line += f" = {literal(default)}" * is_set
        if is_option:
            flags.append(line)
        else:
            yield line
    yield from sorted(flags)
    for word in sorted(command.list_commands(None)) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, word), [*words, word])


def test_the_commands_and_their_flags():
    compare("commands.txt", commands(get_command(app), ["tankfold"]))


def default_of(schema):
    return "" if schema.get("default") is None else f" = {literal(schema['default'])}"


class Schema:
    """Describes the parts of an OpenAPI document by what is sent, however its models are named or shared."""

    def __init__(self, document):
        self._models = document["components"]["schemas"]

    def choices(self, schema):
        if "$ref" in schema:
            return self.choices(self._models[schema["$ref"].rpartition("/")[2]])
        parts = [part for key in ("anyOf", "oneOf", "allOf") for part in schema.get(key, ())]
        return [choice for part in parts for choice in self.choices(part)] or [schema]

    def kind(self, schema):
        kinds = set()
        for choice in self.choices(schema):
            values = [choice["const"]] if "const" in choice else choice.get("enum", ())
            kinds |= set(map(literal, values)) or {choice.get("type", "any")}
        return "|".join(sorted(kinds))

    def fields(self, schema, place, *, is_request, above=()):
        for choice in self.choices(schema):
            if any(choice is outer for outer in above):
                continue
            inner = {f"{place}.{name}": part for name, part in choice.get("properties", {}).items()}
            needed = [f"{place}.{name}" for name in choice.get("required", ()) if is_request]
            inner |= {f"{place}[{at}]": part for at, part in enumerate(choice.get("prefixItems", ()))}
            inner |= {f"{place}[]": choice.get("items"), f"{place}.*": choice.get("additionalProperties")}
            for name, part in inner.items():
                if isinstance(part, dict) and (part or name[-1] not in "]*"):
                    notes = " (required)" * (name in needed) + (default_of(part) if is_request else "")
                    yield f"{name}: {self.kind(part)}{notes}"
                    yield from self.fields(part, name, is_request=is_request, above=(*above, choice))

    def operation(self, operation):
        for one in operation.get("parameters", ()):
            needed = " (required)" * one.get("required", False)
            yield f"{one['in']} {one['name']}: {self.kind(one['schema'])}{needed}{default_of(one['schema'])}"
        answers = {status: answer for status, answer in operation["responses"].items() if status < "400"}
        for name, body in {"body": operation.get("requestBody"), **answers}.items():
            for media, content in body.get("content", {"empty": {}}).items() if body else ():
                yield f"{name} {media}"
                yield from self.fields(content.get("schema", {}), f"{name} ", is_request=name == "body")


def test_the_http_routes(tmp_path):
    document = create_app(State(scratch=tmp_path))._app.openapi()
    schema, lines = Schema(document), []
    for path, methods in sorted(document["paths"].items()):
        for method, operation in sorted(methods.items()):
            lines += [
                f"{method.upper()} {path}",
                *sorted({f"  {line}" for line in schema.operation(operation)}),
            ]
    compare("http.txt", lines)


@pytest.mark.parametrize(
    ("document", "problems"),
    [
        ({"net": {"bob": {"won": 1}}, "root": {"kids": [{"kids": [{"kids": []}]}]}}, []),
        ({"net": {}, "root": None, "seed": 1, "gap": 0}, [". has a new field gap"]),
        ({"net": {"bob": {"won": "1"}}, "root": None}, [".net.* has text as its field won"]),
        (
            {"net": {"bob": 1.5}, "root": [True]},
            [". has [bool] as its field root", ".net has number as its field *"],
        ),
        ({"net": {"bob": {}}}, [". has lost its field root", ".net.* has lost its field won"]),
    ],
)
def test_json_fields_are_learnt_and_a_change_is_named(document, problems):
    one, other = Fields(), Fields()
    one.record("mine tree", {"net": {"Ann": {"won": 2}}, "root": {"kids": [{"kids": []}]}})
    other.record("mine tree", {"net": {}, "root": None, "seed": 7})
    one.add(str(other))
    assert Fields(str(one)).problems("mine tree", document) == problems
