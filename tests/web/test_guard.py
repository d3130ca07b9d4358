import httpx
import pytest
from browsing import Api, app_in_this_process

from tankfold.web.bodies import MOST_JSON_BYTES

TOKEN = "a secret; with spaces"
RANGE = {"range": "AA"}


@pytest.mark.parametrize("host", ["localhost:9", "LOCALHOST", "127.0.0.1", "[::1]:80"])
def test_this_computers_names_are_served(api, host):
    assert api.ok("GET", "/jobs", headers={"Host": host})["jobs"] == []


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "127.0.0.1.other.example", "a@localhost", "0.0.0.0"]
)
@pytest.mark.parametrize("path", ["", "api/v1/jobs", "openapi.json", "static/any/main.js"])
def test_other_names_are_refused(api, host, path):
    assert "Host" in api.refused("GET", api.url + path, status=403, headers={"Host": host})


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_pages_are_refused(api, headers):
    assert "other web pages" in api.refused("POST", "/ranges/check", RANGE, 403, headers=headers)
    assert "other web pages" in api.refused("GET", "/jobs", status=403, headers=headers)


def test_the_apps_own_page_is_served_and_may_be_linked_to(api):
    own = {"Origin": api.url.rstrip("/"), "Sec-Fetch-Site": "same-origin"}
    assert api.ok("POST", "/ranges/check", RANGE, headers=own)["range"]["combos"] == 6
    page = api.get(api.url, headers={"Sec-Fetch-Site": "cross-site"})
    assert "<title>Tankfold</title>" in page.text
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert page.headers["Cross-Origin-Opener-Policy"] == "same-origin"


@pytest.mark.parametrize("path", ["%2e%2e/app.py", "..%2fapp.py", "%00", "../../docs"])
def test_nothing_but_the_pages_is_served(api, path):
    assert api.get(api.static + path).status_code == 404


def test_a_browser_may_keep_the_pages_files_but_no_answer(api):
    assert "immutable" in api.get(api.static + "app.js").headers["Cache-Control"]
    assert {api.get(path).headers["Cache-Control"] for path in (api.url, "/jobs")} == {"no-store"}


def test_a_token_is_needed_everywhere_once_it_is_set():
    with app_in_this_process(token=TOKEN) as server, Api(server.url) as api:
        for path in ("", "?token=wrong", "api/v1/jobs", f"api/v1/jobs?token={TOKEN}", "openapi.json"):
            assert "token" in api.refused("GET", server.url + path, status=401)
        api.refused("GET", "/jobs", status=401, headers={"Authorization": "Bearer wrong"})
        bearer = {"Authorization": f"Bearer {TOKEN}", "Host": "study.example"}
        assert api.ok("GET", "/jobs", headers=bearer)["jobs"] == []
        api.refused("GET", "/jobs", status=403, headers=bearer | {"Origin": "http://other.example"})

        opened = api.get(server.url, params={"token": TOKEN}, follow_redirects=True)
        assert (opened.status_code, opened.url) == (200, httpx.URL(server.url))
        assert "HttpOnly" in opened.history[0].headers["Set-Cookie"]
        assert api.ok("GET", "/jobs")["jobs"] == []


def test_the_command_refuses_what_it_cannot_serve(cli, server, tmp_path):
    assert "needs a token" in cli.error("web", "--host", "0.0.0.0")
    assert "16 to 256 characters" in cli.error("web", "--token", "short")
    assert f"port {server.port}" in cli.error("web", "--port", server.port)
    assert "is a folder" in cli.error("web", "--port", 0, "--db", tmp_path)


@pytest.mark.parametrize("declared", [True, False])
def test_a_long_body_is_refused(api, declared):
    body = b'{"range": "AA"' + b" " * MOST_JSON_BYTES + b"}"
    sent = {"content": body if declared else iter([body]), "headers": {"Content-Type": "application/json"}}
    assert "limit of 4 MB" in api.refused("POST", "/ranges/check", status=413, **sent)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"range": "AA", "pain": {}}', 422, "'pain'"),
        (b'{"range": "\\ud800"}', 422, "'range'"),
        (b'{"range": "AA", "paint": {"AA": NaN}}', 422, "'paint.AA'"),
        (b'{"range": "AA", "paint": {"AX": 1}}', 400, "'AX' is not a starting hand"),
        (b'{"range"', 422, "JSON"),
        (b"[" * 100_000, 400, "body"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_refused_with_its_cause(api, body, status, cause):
    sent = {"content": body, "headers": {"Content-Type": "application/json"}}
    assert cause in api.refused("POST", "/ranges/check", status=status, **sent)


def test_painting_leaves_other_hands_and_their_suits(api):
    edit = {"range": "QQ+, AhKh", "paint": {"KK": 0, "76s": 0.5}}
    assert api.ok("POST", "/ranges/check", edit)["range"]["range"] == "AA,QQ,76s:0.5,AhKh"
    assert "'ZZ'" in api.ok("POST", "/ranges/check", {"range": "AA,ZZ"})["problem"]
