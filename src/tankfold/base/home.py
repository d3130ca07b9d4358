"""Where a user's data is kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(os.environ.get("TANKFOLD_HOME") or platformdirs.user_data_dir("tankfold", appauthor=False))
