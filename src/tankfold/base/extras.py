"""Optional dependencies."""

import json
from importlib.util import find_spec

from tankfold.base.errors import InputError

_MODULES = {
    "cluster": ("distributed",),
    "mining": ("duckdb", "sklearn"),
    "openspiel": ("pyspiel",),
    "rl": ("gymnasium", "pettingzoo"),
    "vision": ("cv2", "mss", "onnxruntime", "PIL", "pynput", "rapidocr"),
}


def installed() -> list[str]:
    return [extra for extra, modules in _MODULES.items() if all(map(find_spec, modules))]


def require(extra: str, feature: str) -> None:
    """Call this before importing what the extra installs."""
    if not all(map(find_spec, _MODULES[extra])):
        raise missing(extra, feature)


def missing(extra: str, feature: str) -> InputError:
    return InputError(f"{feature} needs an extra: {how_to_install(extra)}")


def how_to_install(extra: str) -> str:
    """Whoever installed from a git URL or a wheel has no checkout. The installer left the URL (PEP 610)."""
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        origin = json.loads(distribution("tankfold").read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        origin = {}
    if vcs := origin.get("vcs_info"):
        return f'pip install "tankfold[{extra}] @ {vcs["vcs"]}+{origin["url"]}@{vcs["commit_id"]}"'
    if "archive_info" in origin:
        return f'pip install "tankfold[{extra}] @ {origin["url"]}"'
    return f'in the checkout, pip install ".[{extra}]"'
