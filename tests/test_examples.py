"""Every fenced block of the README and the docs is run, page by page, in a folder of its own.

A command or a Python block needs no entry here. Any other block needs one in FILES, SHOWN or ELSEWHERE.
`example_files.py` makes the files that examples name.
"""

import ast
import json
import re
import sys
from contextlib import ExitStack
from functools import cached_property
from itertools import islice
from pathlib import Path

import httpx
import manual
import pytest
from browsing import app_in_this_process
from example_files import supply
from manual import Command
from servers import Wire, serving
from short_example import short_example
from typer.testing import CliRunner

from tankfold.cards import flops
from tankfold.cli.app import app
from tankfold.net.serve.frames import Parser
from tankfold.net.serve.messages import decode

# Long examples are parsed as written, and run with these flags added. The first pattern that fits counts.
SMALLER = {
    "match": "--hands 200",
    "sng": "--games 1",
    "advise .*(flop.png|--board (?!.*--advisor))": "--budget 0",
    "review|drill [a-z-]+/": "--budget 0.2",
    "solve-flops": "--flops 1 --oop AA --ip KK --stack 20 --max-iterations 2",
    "rules generate": "--tables 3",
    "rules cost": "--tables 2 --spots 10 --players 4",
    "cfr leduc .*--target": "--target 0.01",
    "tictactoe experiments": "--iterations 1 --endgames 1 --empty 4",
    "layout train": "--iterations 2 --scale 0.5",
}
# And these are replaced in their text.
SMALLER_TEXT = {
    "tictactoe solve 4": "tictactoe solve XO../..../..../..OX",
    "Some Name": "Hero",
    "hands=10_000": "hands=200",
    "ProcessPoolExecutor(4": "ProcessPoolExecutor(1",
    "flops=50,": 'flops=1, oop_range="AA", ip_range="KK", stack=20, max_iterations=2,',
}
FLOP_ROWS = "39,200"  # no flag shortens the flop table, so it gets a few flops, and this figure is let off

# Files that a page shows, by the page and how the block starts: the file's name, and a command that reads it.
FILES = {
    ("cfr.md", "class Bluff"): ("bluff.py", None),
    ("charts.md", "version 1"): ("chart.txt", "charts --charts chart.txt --position UTG"),
    ("expert.md", "# A comment"): ("shown.rgp", "rules check shown.rgp"),
    ("expert.md", "Effective stack"): ("my-scheme.txt", None),
    ("expert.md", "AhTd |"): ("spots.txt", "rules score spots.txt"),
    ("generated-rules.md", "Fact:"): ("section.rgp", "rules check section.rgp"),
    ("layouts.md", "version = 1"): ("shown.toml", "layout check shown.toml"),
    ("mining.md", "# a comment"): ("mine.txt", "mine itemsets hands.parquet --attributes mine.txt"),
    ("solver.md", "{"): ("spot.json", None),
    ("solver.md", '"locks"'): ("locks.json", "solve locks.json --max-iterations 1"),
}
AROUND = {  # what goes around a block that is only a part of its file
    "section.rgp": "Fact: First in short; Unopened, effective stack <= 20\n%s",
    "locks.json": '{"oop_range": "KK+,A5s", "ip_range": "66-22", "board": "Ks7h2d9c", "pot": 100,'
    ' "stack": 400, "tree": {"turn": {"bet_pct": [50]}, "river": {"bet_pct": [25]}}, %s}',
}

# Output that a page shows apart from its command.
SHOWN = {("play.md", "=== Hand"): "play shark --seed 1"}

# What needs another program, or never ends. A command of ours is parsed here, and run by the test named.
ELSEWHERE = {
    "python run.py": ".ci/run",
    "tankfold web": "tests/browsing.py::app_as_a_command",
    "tankfold serve": "tests/servers.py::serving",
    "tankfold join pokerth": "tests/net/test_pokerth_window.py::test_the_command_reports_its_hands",
    "tankfold join acpc": "tests/net/test_acpc_sockets.py::test_join_reports_the_match",
    "tankfold match acpc:": "tests/net/test_acpc_sockets.py::test_the_command_seats_an_outside_bot",
    "./example_player": "tests/net/test_acpc_sockets.py::test_our_seat_sends_what_the_recorded_dealer_sent",
    "1. Before the end-game change": "tests/arena/test_paper.py::test_the_findings_hold",
    "typed text --": None,  # a diagram
}

TYPED = "".join(f"{answer}\n" for answer in ("c", "f", "5", "f", "1", "f"))  # at any prompt; then input ends


def entry(table, page, block):
    return next((table[key] for key in table if key[0] == page and block.text.startswith(key[1])), None)


def lines(text):
    return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())


class Reader:
    """Follows one page."""

    def __init__(self, page, corpus, stack):
        self._page, self._corpus, self._stack = page, corpus, stack

    def follow(self):
        blocks = manual.blocks(self._page)
        for block in blocks:
            if file := entry(FILES, self._page, block):
                Path(file[0]).write_text(AROUND.get(file[0], "%s") % block.text, "utf-8")
        skips = []
        for step in (step for block in blocks for step in block.commands or [block]):
            try:
                (self._command if isinstance(step, Command) else self._block)(step)
            except pytest.skip.Exception as skip:  # a missing screenshot must not hide the other examples
                skips.append(skip)
        if skips:
            raise skips[0]

    def _block(self, block):
        if block.language == "python":
            self._python(block.text)
        elif block.text.startswith("client  FF"):
            self._frames(block.text)
        elif file := entry(FILES, self._page, block):
            supply(block.text.split(), self._corpus)
            if file[1]:
                assert "skipped" not in self._tankfold(Command(f"tankfold {file[1]}")).lower()
        elif shown := entry(SHOWN, self._page, block):
            assert lines(block.text) in lines(self._tankfold(Command(f"tankfold {shown}")))
        else:
            assert block.text.startswith(tuple(ELSEWHERE)), f"nothing runs this block:\n{block.text}"

    def _command(self, command):
        program, *arguments = command.words
        if program == "tankfold":
            manual.parse(arguments[: arguments.index(">")] if ">" in arguments else arguments)
        if command.line.startswith(tuple(ELSEWHERE)):
            return
        assert program in ("tankfold", "curl"), f"nothing runs {command.line}"
        output = self._curl(arguments) if program == "curl" else self._tankfold(command)
        if command.output:  # a page may leave out the end
            shown = r"\s+".join(map(re.escape, command.output.split())).replace(FLOP_ROWS, r"[\d,]+")
            assert re.match(rf"\s*{shown} *$", output, re.MULTILINE), output
        if share := re.search(r"\d+\.\d+%", command.comment):
            assert share[0] in output
        if command.comment.startswith("then: "):
            self._command(Command(command.comment.removeprefix("then: ")))

    def _tankfold(self, command):
        line, _, target = self._adapted(command.line).removeprefix("tankfold ").partition(" > ")
        if not command.output:
            line += " " + next((flags for start, flags in SMALLER.items() if re.match(start, line)), "")
        words = Command(f"{line} --threads 1").words
        supply(words, self._corpus)
        seed = [] if "--seed" in words else ["--seed", "1"]
        result = CliRunner().invoke(app, words + seed, input=TYPED, catch_exceptions=False)
        assert result.exit_code == 0, f"{command.line}\n{result.output}"
        assert result.output, command.line
        if target:
            Path(target).write_text(result.stdout, "utf-8")
        return result.stdout

    def _python(self, text):
        """A comment after an expression is its value."""
        text, names = self._adapted(text), {"__name__": "__main__"}
        for statement in ast.parse(text).body:
            supply(re.findall(r'"([^"]*)"', ast.get_source_segment(text, statement)), self._corpus)
            rest = text.splitlines()[statement.end_lineno - 1][statement.end_col_offset :].strip()
            if isinstance(statement, ast.Expr) and rest.startswith("# "):
                assert repr(eval(ast.unparse(statement), names)) == rest[2:]
            else:
                exec(compile(ast.Module([statement], []), self._page, "exec"), names)

    def _curl(self, arguments):
        url, options = arguments[0], dict(zip(arguments[1::2], arguments[2::2], strict=True))
        with app_in_this_process() as server:
            answer = httpx.post(
                url.replace(":7461/", f":{server.port}/"),
                headers=[options.pop("-H").split(": ")],
                content=options.pop("-d"),
                timeout=120,
                trust_env=False,
            )
        assert not options
        return json.dumps(answer.raise_for_status().json())

    def _frames(self, text):
        with Wire(self._port, greet=False) as wire:
            for side, digits in re.findall(r"^(\w+) +((?:[0-9A-F]{2} )+)", text, re.MULTILINE):
                (frame,) = Parser().feed(bytes.fromhex(digits))
                if side == "client":
                    decode(frame)
                    wire.socket.sendall(bytes.fromhex(digits))
                else:
                    assert wire.read() == decode(frame)

    def _adapted(self, text):
        for old, new in SMALLER_TEXT.items():
            text = text.replace(old, new)
        return re.sub(r"(?<=[@:])7462", lambda _: str(self._port), text)

    @cached_property
    def _port(self):
        return self._stack.enter_context(serving("served.sqlite")).port


@pytest.mark.parametrize("page", [page for page in manual.PAGES if manual.blocks(page)])
def test_the_examples_run(page, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("tankfold.vision.teaching._EXAMPLES", 200)
    monkeypatch.setattr(flops, "_families", lambda every=flops._families: dict(islice(every().items(), 3)))
    monkeypatch.setattr("tankfold.study.example.FILES", short_example(tmp_path, 6))
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    with ExitStack() as stack:
        Reader(page, lambda: request.getfixturevalue("corpus"), stack).follow()


def test_no_block_is_fenced_in_a_way_that_would_be_passed_over():
    assert [page for page in manual.PAGES if re.search("```|~~~", manual.prose(page))] == []


def test_every_entry_is_in_use_and_names_what_exists():
    blocks = [(page, block) for page in manual.PAGES for block in manual.blocks(page)]
    commands = [command.line for _, block in blocks for command in block.commands]
    texts = [*commands, *(block.text for _, block in blocks)]
    for key in {**FILES, **SHOWN}:
        assert any(entry({key: True}, *found) for found in blocks), key
    for start in SMALLER:
        assert any(re.match(f"tankfold ({start})", line) for line in commands), start
    for old in SMALLER_TEXT:
        assert any(old in text for text in texts), old
    for start, cover in ELSEWHERE.items():
        assert any(text.startswith(start) for text in texts), start
        if cover:
            file, _, name = cover.partition("::")
            assert (f"def {name}(" if name else "run.py") in (manual.ROOT / file).read_text("utf-8")


@pytest.mark.parametrize(
    ("example", "fault"),
    [
        ("```\ntankfold icm --stacks 1,2 --prizes 1\n```", "No such option"),
        ("```\ntankfold web --bowser\n```", "No such option"),
        ("```\ntankfold read nowhere/\n```", "nowhere"),
        ("```\n$ tankfold icm --stacks 1,1 --payouts 2\nSeat   Pile\n```", "Stack"),
        ("```\npip install tankfold\n```", "nothing runs pip"),
        ("```toml\nsize = 1\n```", "nothing runs this block"),
        ("```python\n1 + 1  # 3\n```", "'2' == '3'"),
    ],
)
def test_a_wrong_or_unknown_example_fails(example, fault, tmp_path, monkeypatch):
    monkeypatch.setitem(manual.PAGES, "new.md", tmp_path / "new.md")
    (tmp_path / "new.md").write_text(example)
    with pytest.raises(Exception, match=fault):
        Reader("new.md", None, None).follow()
