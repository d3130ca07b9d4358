import pytest
from drilling import write_mistakes


def test_a_kept_reviews_mistake_is_asked_and_graded_as_in_the_review(api, cli, tmp_path):
    cli.json("import", write_mistakes(tmp_path / "hands.txt"))
    worst = cli.json("review", "--budget", "0")["decisions"][0]
    question = api.ok("POST", "/drills/questions", {"source": "mistakes"})
    assert question["spot"]["text"] == worst["spot"]
    assert set(question) == {"id", "source", "why", "title", "kind", "spot", "currency", "actions"}
    assert question["actions"] == [
        {"action": "fold", "to": 0, "text": "fold", "all_in": False},
        {"action": "raise", "to": 2000, "text": "all-in 2,000", "all_in": True},
    ]
    other = api.ok("POST", "/drills/questions", {"source": "mistakes", "skip": [worst["spot"]]})
    assert (other["why"], other["spot"]["starting_hand"]) == ("new", "72o")
    path = f"/drills/questions/{question['id']}/answer"
    assert "0 to 1" in api.refused("POST", path, {"choice": 2})
    feedback = api.ok("POST", path, {"choice": 0})
    assert (feedback["verdict"], feedback["loss"]) == ("mistake", worst["loss"])
    assert feedback["advice"]["reasons"] == worst["reasons"]
    assert api.ok("POST", path, {"choice": 1}) == feedback

    state = api.ok("GET", "/drills")
    assert (state["answered"], state) == (1, cli.json("drill"))
    api.ok("DELETE", "/drills")
    assert api.ok("GET", "/drills")["sources"]["mistakes"]["new"] == 2


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("", {"source": "mistakes"}, 400, "no mistakes to practise yet"),
        ("", {"source": "example"}, 400, "not been added"),
        ("", {"depth": "100"}, 400, "3 to 20 big blinds"),
        ("/gone/answer", {"choice": 0}, 404, "no such question"),
    ],
)
def test_refusals(api, path, body, status, cause):
    assert cause in api.refused("POST", f"/drills/questions{path}", body, status)
