import json
import os
import socket
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import json_fields
import pytest

from tankfold.base.errors import InputError
from tankfold.net.pokerth.process import is_pokerth, require_local, require_playable

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="join pokerth needs Linux")


@pytest.fixture(scope="module")
def seen():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "scripts")
        if lack := import_module("pokerth_sandbox").missing():
            (pytest.fail if os.environ.get("TANKFOLD_REQUIRE_CORPUS") else pytest.skip)(f"needs {lack}")
    script = Path(__file__).with_name("in_pokerth.py")
    return json.loads(subprocess.check_output([sys.executable, script], timeout=600))


def test_the_log_has_just_the_actions_that_the_bot_meant(seen):
    assert seen["problems"] == []
    assert len(seen["meant"]) >= 2
    assert seen["meant"] == seen["logged"] == seen["told"]


def test_it_stops_without_a_key_when_the_focus_goes_or_on_ctrl_c(seen):
    assert seen["focus"] == seen["grab"] == {"ending": "focus", "keys": 0}
    assert seen["interrupt"] == "interrupted"


def test_the_command_reports_its_hands(seen):
    expected = {"hands": 1, "doubts": [], "wrong_cards": 0, "wrong_spots": 0, "wrong_actions": 0}
    assert {name: seen["command"][name] for name in expected} == expected
    json_fields.check("join pokerth", seen["command"])


@pytest.mark.parametrize("family", ["AF_UNIX", "AF_INET"])
def test_a_process_with_a_network_socket_is_refused(family):
    with (
        socket.socket(getattr(socket, family)) as held,
        subprocess.Popen(
            ["cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[held.fileno()],
        ) as process,
    ):
        assert not is_pokerth(process.pid)
        if family == "AF_UNIX":
            require_local(process.pid)
        else:
            with pytest.raises(InputError, match="only in local games"):
                require_local(process.pid)


def test_settings_that_hide_the_game_are_named():
    with pytest.raises(InputError, match="turn on its log and turn off its anti-peek mode"):
        require_playable({"LogOnOff": "0", "AntiPeekMode": "1", "PauseBetweenHands": "0"})


def test_bad_input_is_refused_before_any_window_is_sought(cli, monkeypatch, tmp_path):
    monkeypatch.delenv("DISPLAY", raising=False)
    assert "unknown bot" in cli.error("join", "pokerth", "nobody")
    assert "is not a folder" in cli.error("join", "pokerth", "call", "--doubts", tmp_path / "absent")
    assert "time limit" in cli.error("join", "pokerth", "call", "--timeout", 0)
    assert "X11 desktop" in cli.error("join", "pokerth", "call")
