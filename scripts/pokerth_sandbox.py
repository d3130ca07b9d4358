"""Debian's PokerTH on a screen of its own, with no network. It needs pokerth, xvfb, openbox and xdotool."""

import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from tankfold.formats.reading import scan
from tankfold.game.hand import Hand

DATA = Path("/usr/share/games/pokerth")
DECKS = {
    "default": "default_800x480/defaultdeckstyle_800x480.xml",
    "old": "default/defaultdeckstyle.xml",
    "old4c": "default4c/default4cdeckstyle.xml",
}
TABLES = {"default": "default/defaulttablestyle.xml", "danuxi1": "danuxi1/danuxi1tablestyle.xml"}
_UNSHARE = ["unshare", "--map-root-user", "--net"]
_PATH = os.environ.get("PATH", "") + ":/usr/games"
_PATIENCE = 60.0  # seconds for a program to start


def missing() -> str:
    """What this computer lacks to run the sandbox, if anything."""
    programs = ("pokerth", "Xvfb", "openbox", "xdotool", "unshare")
    if absent := [name for name in programs if not which(name, path=_PATH)]:
        return ", ".join(absent)
    return "a network namespace" if subprocess.call([*_UNSHARE, "true"], stderr=subprocess.DEVNULL) else ""


def isolate() -> None:
    """Start this program again in a new network namespace, since PokerTH's defaults name public servers."""
    if os.environ.get("POKERTH_SANDBOX") == str(os.getpid()):
        return
    if lack := missing():
        sys.exit(f"this needs {lack}")
    os.execvpe(_UNSHARE[0], [*_UNSHARE, *sys.orig_argv], os.environ | {"POKERTH_SANDBOX": str(os.getpid())})


@dataclass(frozen=True, kw_only=True)
class Game:
    names: tuple[str, ...] = ("Hero", "Ann", "Bob", "Cleo", "Dan", "Eve")
    cash: int = 5000
    small_blind: int = 10
    hands_a_level: int = 8
    size: tuple[int, int] = (1024, 600)
    table: str = "default"
    deck: str = "default"
    speed: int = 11
    settings: tuple[tuple[str, object], ...] = ()  # further keys of config.xml

    def config(self) -> bytes:
        values = {
            "ConfigRevision": 100,  # an old one, which makes PokerTH fill in the rest
            "AppDataDir": f"{DATA}/",
            "Language": "en",
            "LogInterval": 1,  # after each hand; 0 is after each action
            "DisableSplashScreenOnStartup": 1,
            "ShowGameSettingsDialogOnNewGame": 0,
            "PlaySoundEffects": 0,
            "AccidentallyCallBlocker": 0,
            "ShowFlipCardsAnimation": 0,
            "ShowFadeOutCardsAnimation": 0,
            "GameSpeed": self.speed,
            "NumberOfPlayers": len(self.names),
            "StartCash": self.cash,
            "FirstSmallBlind": self.small_blind,
            "RaiseSmallBlindEveryHands": self.hands_a_level,
            "GameTableWidthSave": self.size[0],
            "GameTableHeightSave": self.size[1],
            "CurrentGameTableStyle": DATA / "gfx/gui/table" / TABLES[self.table],
            "CurrentCardDeckStyle": DATA / "gfx/cards" / DECKS[self.deck],
            **{f"Opponent{seat}Name" if seat else "MyName": name for seat, name in enumerate(self.names)},
            **dict(self.settings),
        }
        root = ElementTree.Element("PokerTH")
        section = ElementTree.SubElement(root, "Configuration")
        for key, value in values.items():
            ElementTree.SubElement(section, key, value=str(value))
        return ElementTree.tostring(root, "utf-8", xml_declaration=True)


@dataclass(frozen=True)
class Client:
    """A running PokerTH."""

    pid: int
    home: Path
    window: str

    def box(self) -> dict[str, int]:
        """Where the table is on the screen, as mss takes it."""
        from Xlib.display import Display

        with closing(Display()) as display:
            window = display.create_resource_object("window", int(self.window))
            corner, size = display.screen().root.translate_coords(window, 0, 0), window.get_geometry()
        return {"left": corner.x, "top": corner.y, "width": size.width, "height": size.height}

    def log(self) -> bytes:
        """A copy, since PokerTH drops a row when a reader holds a lock."""
        return b"".join(path.read_bytes() for path in self.home.glob(".pokerth/log-files/*.pdb"))

    def rows(self, query: str) -> list[tuple[int, ...]]:
        """No rows if the copy caught the log half written."""
        with closing(sqlite3.connect(":memory:")) as database:
            try:
                database.deserialize(self.log() or b"\0")
                return database.execute(query).fetchall()
            except sqlite3.Error:
                return []

    def hands(self) -> dict[tuple[int, int], Hand]:
        """The finished hands of the log, by the numbers of game and hand."""
        (copy := self.home / "copy.pdb").write_bytes(self.log())
        hands = [item for item in scan([copy]) if isinstance(item, Hand)]
        return {(int(hand.table.rpartition("-")[2]), int(hand.id)): hand for hand in hands}


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout.strip()


def wait_for(what: str, found: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not found():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {_PATIENCE:g} s for {what}")
        time.sleep(0.1)


@contextmanager
def _running(command: list[str], home: Path | str, keep: tuple[int, ...] = ()) -> Iterator[int]:
    # PokerTH allows one copy of itself for each TMPDIR.
    own = {"HOME": str(home), "TMPDIR": str(home), "XDG_RUNTIME_DIR": str(home), "PATH": _PATH}
    own |= {"DISPLAY": os.environ["DISPLAY"], "SDL_AUDIODRIVER": "dummy", "LANG": "en_US.UTF-8"}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=own, stdout=quiet, stderr=quiet, pass_fds=keep) as process:
        try:
            yield process.pid
        finally:
            process.kill()


@contextmanager
def desktop(size: tuple[int, int] = (2000, 1260)) -> Iterator[None]:
    """Xvfb and a window manager, which become this process's DISPLAY."""
    if os.environ.get("POKERTH_SANDBOX") != str(os.getpid()):
        raise RuntimeError("call isolate() first")
    # The server listens only on an abstract socket, which belongs to the namespace. Clients prefer a file.
    number = next(n for n in count(700) if not Path(f"/tmp/.X11-unix/X{n}").exists())
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory())
        (authority := Path(home, "authority")).write_bytes(bytes(10))  # one blank entry, or Xlib complains
        os.environ.update(DISPLAY=f":{number}", XAUTHORITY=str(authority))
        ready, tell = os.pipe()
        server = f"Xvfb :{number} -screen 0 {size[0]}x{size[1]}x24 -nolisten tcp -nolisten unix -noreset"
        stack.enter_context(_running([*server.split(), "-displayfd", str(tell)], home, (tell,)))
        os.close(tell)
        with os.fdopen(ready) as pipe:
            if not pipe.readline():
                raise RuntimeError("Xvfb did not start")
        stack.enter_context(_running(["openbox", "--sm-disable"], home))
        wait_for("openbox", lambda: xdotool("get_num_desktops"))
        yield


@contextmanager
def pokerth(game: Game) -> Iterator[Client]:
    """A local game that has just begun, in a window that has the focus."""
    # In memory, since PokerTH waits for the disk after each write to its log.
    with TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as folder:
        home = Path(folder)
        (home / ".pokerth").mkdir()
        (home / ".pokerth/config.xml").write_bytes(game.config())
        with _running(["pokerth"], home) as pid:
            wait_for("PokerTH", lambda: xdotool("getactivewindow", "getwindowpid") == str(pid))
            start = xdotool("getactivewindow")
            xdotool("key", "ctrl+n")
            wait_for("the table", lambda: xdotool("getactivewindow") not in ("", start))
            xdotool("mousemove", 0, 0)
            yield Client(pid, home, xdotool("getactivewindow"))
