"""The files of the user's own layouts: putting them in place, and removing them."""

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tankfold.base.errors import InputError
from tankfold.base.scratch import scratch_folder
from tankfold.vision import layout_file
from tankfold.vision.corners import taught_file
from tankfold.vision.drafts import own_file
from tankfold.vision.teaching import NETWORKS

_KEPT = "[0-9][0-9]"  # the names of the screenshots. Anything else in their folder is the user's


def screenshots_folder(layout: Path) -> Path:
    return layout.with_suffix(".screenshots")


def screenshots(layout: Path) -> list[Path]:
    """Those that it was taught with, if they were kept."""
    return sorted(screenshots_folder(layout).glob(f"{_KEPT}.png"))


def target(name: str, *, force: bool) -> Path:
    if name.lower() in (path.stem for path in layout_file.SHIPPED.glob("*.toml")):
        raise InputError(f"{name} is a layout that comes with Tankfold; choose another name")
    with _explained(name):
        if (path := own_file(name)).exists() and not force:
            raise InputError(f"you already have a layout called {name}")
    return path


@contextmanager
def installing(name: str, *, force: bool) -> Iterator[Path]:
    """Where to write a layout and its files. They take their place only if the block succeeds."""
    folder = target(name, force=force).parent
    with _explained(name):
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder) as temporary:
            yield (made := temporary / f"{name}.toml")
            path = target(name, force=force)
            _refuse_if_used(path, _files(path))
            if screenshots_folder(path).is_symlink():
                raise InputError(f"{screenshots_folder(path)} is a link; remove it, or choose another name")
            screenshots_folder(path).mkdir(exist_ok=True)
            arrivals = [(file, folder / file.relative_to(temporary)) for file in reversed(_files(made))]
            _move([*_set_aside(_files(path), temporary), *arrivals])


def remove(name: str) -> None:
    if (path := layout_file.named(name)).parent == layout_file.SHIPPED:
        raise InputError(f"{name} comes with Tankfold, and cannot be deleted")
    with _explained(name), scratch_folder(path.parent) as temporary:
        files = [*_files(path), *filter(Path.exists, [path.with_suffix(".cards.png")])]
        _move(_set_aside([file for file in files if not _users(path, file)], temporary))
    with suppress(OSError):
        screenshots_folder(path).rmdir()


def _files(layout: Path) -> list[Path]:
    """Those that teaching writes, as far as they are there. The layout itself is first."""
    files = [layout, *(taught_file(layout, network) for network in NETWORKS)]
    if (folder := screenshots_folder(layout)).is_symlink():
        files.append(folder)
    else:
        files += [file for suffix in ("png", "json") for file in folder.glob(f"{_KEPT}.{suffix}")]
    return [file for file in files if file.is_symlink() or file.is_file()]


def _users(layout: Path, file: Path) -> list[str]:
    """The other layouts that name this network or sheet of cards, as a copy of the layout's file would."""
    if file.parent != layout.parent or file == layout:
        return []
    others = (other for other in layout.parent.glob("*.toml") if other != layout and other.is_file())
    names = file.name, json.dumps(file.name)[1:-1]
    named = re.compile(r"""["'/\\](?:""" + "|".join(map(re.escape, names)) + ")")
    return [other.stem for other in others if named.search(other.read_text("utf-8", "replace"))]


def _refuse_if_used(layout: Path, files: list[Path]) -> None:
    for file in files:
        if users := _users(layout, file):
            raise InputError(f"your layout {users[0]} uses {file.name}; choose another name")


def _set_aside(files: list[Path], folder: Path) -> list[tuple[Path, Path]]:
    return [(file, folder / f"old {at}") for at, file in enumerate(files)]


def _move(moves: list[tuple[Path, Path]]) -> None:
    """All or none. Windows cannot move a file that another program has open."""
    with ExitStack() as undo:
        for source, place in moves:
            source.replace(place)
            undo.callback(place.replace, source)
        undo.pop_all()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot change the layout {name}: {error.strerror or error}") from error
