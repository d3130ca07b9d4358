import shutil

import pytest
from logs import edited


def results(cli, *paths):
    return [(hand["id"], hand["net"], hand["rake"]) for hand in cli.json("read", *paths)["hands"]]


@pytest.mark.parametrize(
    ("to", "out", "file"),
    [
        ("phh", "all.phhs", "all.phhs"),
        ("phh", "all.phh", "all.phh"),
        ("phh", "new/folder", "new/folder/hands.phhs"),
        ("ohh", "folder", "folder/hands.ohh"),
        ("pokerstars", "all.txt", "all.txt"),
        ("pokerstars", "v1.0/", "v1.0/hands.txt"),
    ],
)
def test_exported_hands_read_the_same(cli, data, tmp_path, to, out, file):
    cases = sorted(data.glob("cases/stars-*"))
    document = cli.json("export", *cases, "--to", to, "--out", f"{tmp_path}/{out}")
    assert document["hands"] == 8
    assert {"900000000602", "900000000802"} == {item["id"] for item in document["skipped"]}
    assert results(cli, tmp_path / file) == results(cli, *cases)


def test_text_reports_what_was_left_out(cli, data, tmp_path):
    text = (data / "formats" / "cash.phh").read_text("utf-8")
    (tmp_path / "odd.phh").write_text(edited(text, ("'Ansel'", '"two\\nlines"')), "utf-8")
    files = [tmp_path / "odd.phh", data / "cases" / "stars-cancelled.txt"]
    result = cli.run("export", *files, "--to", "pokerstars", "--out", tmp_path / "out.txt")
    assert "Wrote 2 hands" in result.stdout
    assert "cannot express hand 'A-17'" in result.stderr
    assert "the hand was cancelled" in result.stderr


def test_an_input_is_never_overwritten(cli, data, tmp_path):
    file = shutil.copy(data / "cases" / "stars-bounty.txt", tmp_path / "hands.txt")
    before = file.read_bytes()
    for source, out in [(file, file), (tmp_path, file), (tmp_path, tmp_path)]:
        assert "one of the files to read" in cli.error("export", source, "--to", "pokerstars", "--out", out)
    assert file.read_bytes() == before


@pytest.mark.parametrize(("out", "file"), [("", "hands.phhs"), ("a.phhs", "a.phhs"), ("bare", "bare")])
def test_only_an_empty_file_is_replaced_unasked(cli, data, tmp_path, out, file):
    (tmp_path / file).touch()
    command = "export", data / "cases" / "stars-bounty.txt", "--to", "phh", "--out", tmp_path / out
    cli.text(*command)
    exported = (tmp_path / file).read_bytes()
    (tmp_path / file).write_text("mine")
    assert "--force" in cli.error(*command)
    assert (tmp_path / file).read_text("utf-8") == "mine"
    cli.text(*command, "--force")
    assert (tmp_path / file).read_bytes() == exported


def test_a_failed_export_leaves_the_old_file(cli, data, tmp_path):
    out = tmp_path / "old.phhs"
    out.write_text("old")
    assert "use phh, ohh, pokerstars" in cli.error("export", data / "cases", "--to", "csv", "--out", out)
    assert "no hand to write" in cli.error(
        "export", data / "formats" / "summary.txt", "--to", "phh", "--out", out, "--force"
    )
    assert "cannot write" in cli.error("export", data / "cases", "--to", "phh", "--out", out / "inside.phhs")
    assert out.read_text("utf-8") == "old"
