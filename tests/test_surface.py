"""What users' programs rely on, pinned in data/surface. TANKFOLD_UPDATE_SURFACE=1 rewrites the files.

The text holds nothing that a library words: no help, no annotations, and no names of private classes.
"""

import dis
import inspect
import json
import re
from pathlib import Path
from pkgutil import resolve_name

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
    "`Cards.": "cards.card:Cards",
    "`Hole.": "cards.card:Hole",
    "`Range.": "cards.ranges:Range",
    "`equity(": "cards.equity:Equity",
    "`outs(": "features.draws:Outs",
    "`pushfold(": "solve.pushfold:PushFold",
    "An entry of `ranges` | `seat`": "solve.pushfold:PushRange",
    "`solve_game(": "cfr.solver:GameSolution cfr.solver:Play",
    "`hole`": "game.spot:Spot",
    "`pot`": "game.spot:Spot",
    "`stacks`, ": "game.spot:Spot",
    "`moves`": "game.spot:Spot game.action:Move",
    "`setup`": "game.spot:Spot game.setup:Setup",
    "`fold()`": "game.spot:Spot game.action:Action",
    "`advise(": "game.advice:Advice",
    "An option": "game.advice:Option",
    "An entry of `ranges` | `title`": "game.advice:NamedRange",
    "`Client(": "net.serve.client:Client",
    "`review(": "study.review:Review",
    "A decision": "study.grading:Decision",
    "An ungraded one": "study.grading:Ungraded",
    "`match(": "arena.match:Match arena.match:MatchScore",
    "`round_robin(": "arena.round_robin:RoundRobin arena.round_robin:Pairing",
    "`sng(": "arena.sng:SitAndGos arena.sng:SitAndGoScore",
    "A fault": "arena.faults:Fault",
    "`read_hands(": "formats.reading:History formats.reading:Skipped",
    "`audit(": "formats.audit:Audit",
    "`Hand`": "game.hand:Hand game.hand:Player",
    "`import_hands(": "store.importing:Imported",
    "`stats(": "store.stats:Stats store.stats:PlayerStats",
    "Figures": "store.stats:Figures",
    "An entry of `counts`": "store.figures:Ratio",
    "An entry of `winnings`": "store.figures:Winnings",
    "An entry of `tournaments`": "store.figures:Returns",
    "`scan(": "vision.reading:Reading",
    "`.solve(": "solve.postflop.solution:Solution",
    "`.save(": "solve.postflop.solution:Solution",
    "`.ev`": "solve.postflop.solution:Solution",
    "`.at(": "solve.postflop.solution:Solution solve.postflop.node:SolvedNode",
    "`solve_flops(": "solve.postflop.survey:FlopResult",
}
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
    rows = [line[2:] for page in ("api.md", "solver.md") for line in read(page) if line.startswith("| ")]
    for start, classes in ROWS.items():
        row = next(row for row in reversed(rows) if row.startswith(start))
        words = dict.fromkeys(re.findall(r"`(?:\w*\.)?(\w+)[`(]", row))
        found = [list(attributes(resolve_name(f"tankfold.{name}"), words)) for name in classes.split()]
        known = {
            *tf.__all__,
            "__main__",
            "None",
            "len",
            "in",
            "str",
            *re.findall(r"\w+", str(found) + row.split("|")[0]),
        }
        assert words.keys() <= known, f"the docs name what {classes} lacks"
        yield f"\n{start.replace('`', '').split(' |')[0].strip('(., ')}"
        for depth, names in enumerate(found, 1):
            yield from (f"{'  ' * depth}.{name}" for name in names)


def read(page):
    text = (DOCS / page).read_text("utf-8")
    return (text if page == "api.md" else text.partition("## Python")[2].partition("\n## ")[0]).splitlines()


def test_the_python_api():
    def exported(name):
        value = getattr(tf, name)
        if not inspect.isclass(value) or name in MADE_BY_USERS:
            return name + signature(value)
        bases = [base.__name__ for base in value.__mro__[1:] if base in (tf.InputError, ValueError)]
        return f"class {name}" + (f"({bases[0]})" if bases else "")

    names = [*map(exported, tf.__all__), f"Spot.parse{signature(tf.Spot.parse)}"]
    compare("python.txt", [*names, "\nAttributes, under their row in the docs", *documented()])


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
                    yield f"{name}: {self.kind(part)}" + " (required)" * (name in needed)
                    yield from self.fields(part, name, is_request=is_request, above=(*above, choice))

    def operation(self, operation):
        for one in operation.get("parameters", ()):
            needed = " (required)" * one.get("required", False)
            yield f"{one['in']} {one['name']}: {self.kind(one['schema'])}{needed}"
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
        ({"net": {"bob": {}}}, [". has lost its field root", ".net.* has lost its field won"]),
    ],
)
def test_json_fields_are_learnt_and_a_change_is_named(document, problems):
    one, other = Fields(), Fields()
    one.record("mine tree", {"net": {"Ann": {"won": 2}}, "root": {"kids": [{"kids": []}]}})
    other.record("mine tree", {"net": {}, "root": None, "seed": 7})
    one.add(str(other))
    assert Fields(str(one)).problems("mine tree", document) == problems
