"""The files of the user's own layouts: putting them in place, and removing them."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tankfold.base.errors import InputError, quote
from tankfold.vision import layout_file
from tankfold.vision.corners import taught_file
from tankfold.vision.drafts import NAME
from tankfold.vision.teaching import NETWORKS


def screenshots_folder(layout: Path) -> Path:
    return layout.with_suffix(".screenshots")


def screenshots(layout: Path) -> list[Path]:
    """Those that it was taught with, if they were kept."""
    return sorted(screenshots_folder(layout).glob("*.png"))


def target(name: str, *, force: bool) -> Path:
    if not NAME.fullmatch(name):
        raise InputError(f"{quote(name)} is not a name of up to 64 letters, digits and dashes")
    if name.lower() in (path.stem for path in layout_file.SHIPPED.glob("*.toml")):
        raise InputError(f"{name} is a layout that comes with Tankfold; choose another name")
    with _explained(name):
        if (path := layout_file.own_folder() / f"{name}.toml").exists() and not force:
            raise InputError(f"you already have a layout called {name}")
    return path


@contextmanager
def installing(name: str, *, force: bool) -> Iterator[Path]:
    """Where to write a layout and its files. They take their place only if the block succeeds."""
    folder = target(name, force=force).parent
    with _explained(name):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".tankfold-", dir=folder) as temporary:
            yield (made := Path(temporary) / f"{name}.toml")
            path = target(name, force=force)
            for new, old in zip(_companions(made), _companions(path), strict=True):
                _discard(old)
                if new.exists():
                    new.replace(old)
            made.replace(path)


def remove(name: str) -> None:
    if (path := layout_file.named(name)).parent == layout_file.SHIPPED:
        raise InputError(f"{name} comes with Tankfold, and cannot be deleted")
    with _explained(name):
        for file in (path, *_companions(path), path.with_suffix(".cards.png")):
            _discard(file)


def _companions(layout: Path) -> list[Path]:
    return [screenshots_folder(layout), *(taught_file(layout, network) for network in NETWORKS)]


def _discard(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot change the layout {name}: {error.strerror or error}") from error
