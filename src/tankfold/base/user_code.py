"""Loading a user's bot or game from a Python file, and wording what goes wrong in it."""

import sys
import types
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from importlib.util import decode_source
from pathlib import Path
from traceback import extract_tb
from typing import Any

from tankfold.base.errors import InputError, quote

MAX_SOURCE_BYTES = 10**7

_PACKAGE = str(Path(__file__).parents[1])
_FOLDERS: set[Path] = set()  # of the files loaded


def described(error: BaseException) -> str:
    """An exception of a user's code, with the last place in it."""
    frames = [frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(_PACKAGE)]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {text_of(error, str)[:300]}{place}"


def text_of(value: object, convert: Callable[[object], str]) -> str:
    """A user's object may fail even at this."""
    try:
        return convert(value)
    except Exception:
        return f"<{type(value).__name__}>"


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_SOURCE_BYTES + 1)
        if len(data) > MAX_SOURCE_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_SOURCE_BYTES:,} bytes")
        return data.decode("utf-16") if data[:2] in (b"\xff\xfe", b"\xfe\xff") else decode_source(data)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (SyntaxError, UnicodeError) as error:
        raise InputError(f"cannot read {path}: {error}; save it as UTF-8") from None


def find(file: str, source: str, name: str) -> Any:
    module = _module(file, source)
    if not callable(found := getattr(module, name, None)):
        own = [
            key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__
        ]
        raise InputError(f"{file} has no function or class {quote(name)}; it has {', '.join(own) or 'none'}")
    return found


def _forget_namesakes(folder: Path) -> None:
    """Two versions of a bot may each have a neighbour `strategy.py`, and each must get its own."""
    for name, module in list(sys.modules.items()):
        top, place = name.partition(".")[0], Path(getattr(module, "__dict__", {}).get("__file__") or "")
        homes = (place.parent, *place.parents[1:2]) if name == top else place.parents
        is_anothers = any(other in homes and _holds(other, top) for other in _FOLDERS - {folder})
        if is_anothers and _holds(folder, top):
            del sys.modules[name]


def _holds(folder: Path, name: str) -> bool:
    return (folder / f"{name}.py").exists() or (folder / name).is_dir()


@lru_cache(maxsize=64)
def _module(file: str, source: str) -> types.ModuleType:
    """Run the file as Python would, with its folder on the path, but not as `__main__`."""
    module = types.ModuleType(f"_bot_{sha256((file + source).encode(errors='replace')).hexdigest()[:12]}")
    module.__file__, sys.modules[module.__name__] = file, module
    folder = Path(file).parent
    _forget_namesakes(folder)
    _FOLDERS.add(folder)
    sys.path.insert(0, str(folder))
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {file}: {described(error)}") from error
    finally:
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))  # for imports inside its functions; last, so that it hides nothing
    return module
