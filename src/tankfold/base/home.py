"""Where a user's data is kept."""

import hashlib
import os
from functools import cache
from pathlib import Path

import platformdirs

from tankfold.base.errors import InputError


def home() -> Path:
    try:
        chosen = os.environ.get("TANKFOLD_HOME") or platformdirs.user_data_dir("tankfold", appauthor=False)
    except RuntimeError:
        raise InputError("this user has no home folder; set TANKFOLD_HOME to a folder") from None
    return Path(chosen)


@cache
def code_digest() -> str:
    """Of Tankfold's own source, for naming disposable results that no other release may read."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r", b"") for path in sources)).hexdigest()
