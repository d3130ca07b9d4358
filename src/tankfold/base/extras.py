"""Optional dependencies."""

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
        raise InputError(f'{feature} needs an extra: in the checkout, pip install ".[{extra}]"')
