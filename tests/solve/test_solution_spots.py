import json

import numpy as np
import pytest

from tankfold import InputError
from tankfold.solve.postflop.document import parse_spec, read_document

SPOT = {"oop_range": "AA", "ip_range": "KK", "board": "2c3d8h9sJc", "pot": 100, "stack": 200, "rake_pct": 5}
SPOT["tree"] = {"river": {"bet_pct": [50, 100, "allin"]}}


def spec(source):
    return parse_spec(read_document(source))


@pytest.mark.parametrize("sizes", ["50%, 100 %; All-In", "50 100 all in", ("50%", np.int64(100), "jam")])
def test_sizes_as_people_type_them(sizes):
    assert spec(SPOT | {"tree": {"river": {"bet_pct": sizes}}, "rake_pct": "5%"}) == spec(SPOT)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = json.dumps(SPOT | {"name": "Café"}, indent=1, ensure_ascii=False)
    (tmp_path / "spot").write_text(text, encoding, newline="\r\n")
    assert (spec(tmp_path / "spot"), read_document(tmp_path / "spot")["name"]) == (spec(SPOT), "Café")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "the file is empty"),
        ('{"pot": 1,\n}', "line [12], .*comma"),
        ("// mine\n{}", "comments"),
        ("```json\n{}\n```", "remove the ```"),
        ("{'pot': 1}", "double quotes"),
        ('{"pot": 1, "pot": 2}', "'pot' is given twice"),
        ("[]", "must be an object"),
        (json.dumps(SPOT | {"version": 2}), "version '2'"),
        (json.dumps(SPOT | {"stack": float("nan")}), "stack: 'nan'"),
        (json.dumps(SPOT | {"board": "2c3d8h9s"}), "tree lacks the turn"),
    ],
)
def test_faults_are_named(tmp_path, text, message):
    (tmp_path / "spot").write_text(text)
    with pytest.raises(InputError, match=message):
        spec(tmp_path / "spot")
