"""What the running PokerTH tells about itself: whether its game is local, its settings, and its log."""

import re
from contextlib import suppress
from pathlib import Path

import psutil
from defusedxml import ElementTree

from tankfold.base.errors import InputError

_OBSTACLES = {
    ("LogOnOff", "0"): "turn on its log",
    ("LogInterval", "2"): "have it log after every hand or action",
    ("AntiPeekMode", "1"): "turn off its anti-peek mode",
    ("PauseBetweenHands", "1"): "turn off its pause between hands",
}
_SOCKET = re.compile(r"socket:\[([0-9]+)\]")
_LOCAL_SOCKETS = {"unix": 6, "netlink": 9}  # the kernel's tables, and their columns of inodes


def is_pokerth(pid: int) -> bool:
    try:
        return psutil.Process(pid).name() == "pokerth"
    except psutil.Error:
        return False


def is_idle(pid: int) -> bool:
    """False while it works, or waits for its share of a busy processor."""
    with suppress(psutil.Error):
        return psutil.Process(pid).status() == psutil.STATUS_SLEEPING
    return False


def require_local(pid: int) -> None:
    """A network or Internet game needs a socket. It can be SCTP, so all but local kinds are refused."""
    folder = Path(f"/proc/{pid}")
    try:
        sockets = _sockets(pid)
        for kind, column in _LOCAL_SOCKETS.items():
            rows = (folder / "net" / kind).read_text(errors="replace").splitlines()
            sockets -= {fields[column] for fields in map(str.split, rows) if len(fields) > column}
        sockets &= _sockets(pid)  # a local one that was closed meanwhile is in no table
    except OSError as error:
        raise InputError(f"cannot tell whether PokerTH's game is local: {error.strerror}") from None
    if sockets:
        raise InputError(
            "PokerTH is connected to a network or Internet game; a bot plays only in local games"
        )


def _sockets(pid: int) -> set[str]:
    return {found[1] for link in _links(pid) if (found := _SOCKET.fullmatch(link))}


def _links(pid: int) -> list[str]:
    links = []
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):  # closed meanwhile
            links.append(str(descriptor.readlink()))
    return links


def log_file(pid: int) -> Path:
    for link in _links(pid):
        if link.endswith(".pdb"):
            return Path(link)
    raise InputError("PokerTH keeps no log; turn it on in its settings, and start PokerTH again")


def settings(pid: int) -> dict[str, str]:
    try:
        path = Path(psutil.Process(pid).environ()["HOME"], ".pokerth", "config.xml")
        return {key.tag: key.get("value", "") for key in ElementTree.fromstring(path.read_bytes()).iter()}
    except (psutil.Error, KeyError, OSError, ValueError, ElementTree.ParseError) as error:
        raise InputError(f"cannot read PokerTH's config.xml: {error}") from None


def require_playable(values: dict[str, str]) -> None:
    if changes := [change for (key, value), change in _OBSTACLES.items() if values.get(key) == value]:
        raise InputError(f"in PokerTH's settings, {' and '.join(changes)}")
