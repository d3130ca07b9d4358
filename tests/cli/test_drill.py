import pytest
from drilling import write_mistakes
from typer.testing import CliRunner

from tankfold.cli import drill_dialogue
from tankfold.cli.app import app


@pytest.fixture(autouse=True)
def _empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))


def drill(typed, *args):
    return CliRunner().invoke(app, ["drill", "--seed", "1", *map(str, args)], input=typed)


def test_files_give_drills_that_are_answered_from_a_pipe(cli, tmp_path):
    result = drill("\ufeffcall\r\n\nFold\r\npush\n", write_mistakes(tmp_path / "hands.txt"))
    assert (result.exit_code, "Found 2 mistakes in 3 hands; 2 new" in result.stderr) == (0, True)
    asked, told = result.stdout.split("Fold\n", 1)
    assert "AdAc, SB with 10 big blinds" in asked
    assert asked.count("Only the actions listed") == 1
    assert "equity" not in asked
    assert (told.count("Wrong: lost"), "Question 3. A variation" in told) == (2, True)
    assert "This time: 0 of 2 right" in told

    state = cli.json("drill")
    assert (state["answered"], state["correct"], state["sources"]["mistakes"]["spots"]) == (2, 0, 2)
    assert "in 10 minutes" in cli.text("drill", "--progress")
    assert "no mistake is in a spot like 'river'" in cli.error("drill", "--kind", "river")
    assert cli.json("drill", "--reset")["kinds"] == []


def test_a_skipped_mistake_makes_way_and_counts_for_nothing(cli, tmp_path):
    asked = drill("s\nq\n", write_mistakes(tmp_path / "hands.txt")).stdout.split("Question ")[1:]
    assert [text.splitlines()[1][:4] for text in asked] == ["AdAc", "7c2d"]
    state = cli.json("drill")
    assert (state["answered"], state["sources"]["mistakes"]["new"]) == (0, 2)


def test_an_empty_store_starts_with_push_or_fold(tmp_path):
    result = drill("q\n")
    assert (result.exit_code, "A random push/fold spot" in result.stdout) == (0, True)
    assert "no mistakes of yours yet" in result.stderr
    assert not (tmp_path / "home" / "hands.sqlite").exists()
    assert drill("1\n" * 9, "--players", "2", "--questions", "2").stdout.count("Question") == 2


def test_ctrl_c_loses_no_answer(cli, monkeypatch):
    lines = ["1"]

    def read_line(*_):
        if not lines:
            raise KeyboardInterrupt
        return lines.pop()

    monkeypatch.setattr(drill_dialogue, "read_line", read_line)
    assert drill("", "--players", "2").exit_code == 130
    assert cli.json("drill")["answered"] == 1
    assert "first use tankfold import" in cli.error("review")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--players 10", "2 to 9 players"),
        ("--depth 12-8", "3 to 20 big blinds"),
        ("--players 2 --prizes icm", "ICM needs three"),
        ("--example --depth 8", "choose one thing"),
        ("--source pushfold --variations", "are for mistakes"),
        ("--source mistakes", "no mistakes to practise yet"),
        ("--hero Me", "give their paths"),
        ("--reset --example", "give it alone"),
    ],
)
def test_unusable_options_say_why(cli, args, cause):
    assert cause in cli.error("drill", *args.split())
