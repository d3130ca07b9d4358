"""The files that the examples of the docs take for granted. Each is made when an example first names it."""

import shutil
import tarfile
import zipfile
from pathlib import Path

import manual

import tankfold as tf
from tankfold.study.example import FILES

_START = "PokerStars Hand #"
_FRAMES = {  # PokerTH on the hero's turn: before the flop at 100/200, and on it at 25/50
    **dict.fromkeys(["table.png", "table3.png", "shot.png", "other.png", "shots/1.png"], "pokerth/065.png"),
    "flop.png": "pokerth/005.png",
    **{f"{name}.png": f"other-clients/gg_0{at}.png" for at, name in enumerate("abc")},
    **{f"{name}.json": f"other-clients/gg_0{at}.json" for at, name in enumerate("abc")},
}


def _hands(path, part):
    """Of the bundled Sit&Go. Its last hands have few players, and are quick to review."""
    path.parent.mkdir(exist_ok=True)
    hands = FILES[0].read_text("utf-8").split(_START)[1:][part]
    path.write_text(_START.join(["", *hands]), "utf-8")
    return path


def _folder(part):
    def make(path, _):
        _hands(path / "hands.txt", part)
        shutil.copy(FILES[1], path)

    return make


def _zip(path, _):
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(_hands(Path("packed/hands.txt"), slice(5)))


def _tar(path, _):
    with tarfile.open(path, "w:gz") as archive:
        archive.add(_hands(Path("packed/hands.txt"), slice(None)))


def _pluribus(part):
    def make(path, _):
        file = _hands(Path("packed/hands.txt"), part)
        file.write_text(file.read_text("utf-8").replace("Hero", "Pluribus"), "utf-8")
        tf.write_hands(tf.read_hands(file).hands, path / "1.phhs" if not path.suffix else path, to="phh")

    return make


def _from_page(page, start):
    def make(path, _):
        path.write_text(next(one.text for one in manual.blocks(page) if start in one.text), "utf-8")

    return make


def _frames(*names):
    def make(_, corpus):
        for name in names:
            Path(name).parent.mkdir(exist_ok=True)
            shutil.copyfile(corpus() / "screenshots" / _FRAMES[name], name)

    return make


def _video(path, corpus):
    import cv2

    frame = cv2.imread(str(corpus() / "screenshots" / _FRAMES["table.png"]))
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 4, frame.shape[1::-1])
    for _ in range(3):
        video.write(frame)
    video.release()


def _table_map(path, corpus):
    shutil.copyfile(next(corpus().glob("protocols/tablemaps/PokerTH*.tm")), path)


_MAKERS = {
    **dict.fromkeys(["my-hands/", "hands/"], _folder(slice(-6, None))),
    "older/": _folder(slice(80)),
    **dict.fromkeys(["newer/", "other-histories/"], _folder(slice(80, None))),
    "summaries/": _folder(slice(-7, -6)),
    "histories/": _pluribus(slice(40)),
    "pluribus.phhs": _pluribus(slice(-3, None)),
    "old-hands.zip": _zip,
    "holdem.199504.tgz": _tar,
    "my_bot.py": _from_page("arena.md", "def pairs_only"),
    "my-strategy.rgp": lambda path, _: path.write_text("Raise; [22+, A2s+, A9o+]\n"),
    **{name: _frames(name) for name in _FRAMES},
    **{f"{name}.png": _frames(f"{name}.png", f"{name}.json") for name in "abc"},
    "shots/": _frames("shots/1.png"),
    "recording.mp4": _video,
    "PokerTH.tm": _table_map,
}


def supply(words, corpus):
    """In the current folder. `corpus` is called for the folder of third-party files."""
    for name in {word.partition(":")[0] for word in words} & _MAKERS.keys():
        if not Path(name).exists():
            _MAKERS[name](Path(name), corpus)
