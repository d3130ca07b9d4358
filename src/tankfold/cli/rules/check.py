"""`tankfold rules check`."""

from typing import Annotated

from typer import Argument

from tankfold.cli.options import Json


def command(
    rules: Annotated[str, Argument(metavar="FILE", help="A rule file, or a shipped strategy.")],
    as_json: Json = False,
) -> None:
    """Find unknown facts, cycles, and rules that can never fire."""
    from tankfold.base.plural import counted
    from tankfold.cli.output import out, print_json, printable
    from tankfold.expert.checking import check
    from tankfold.expert.parsing import parse
    from tankfold.expert.source import read_source

    graph = parse(read_source(rules))
    problems = check(graph)
    if as_json:
        print_json({"rules": graph.rules, "problems": [problem.document() for problem in problems]})
        return
    for problem in problems:
        out.print(printable(f"{problem.line.place}: {problem.text}"), soft_wrap=True)
    out.print(f"{counted(graph.rules, 'rule')}, {counted(len(problems), 'problem')}.")
