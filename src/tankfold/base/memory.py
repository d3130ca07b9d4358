"""How much memory a large job may take."""

from contextlib import suppress
from pathlib import Path

import psutil

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_SHARE = 0.9


def free_bytes() -> int:
    """Most of what the machine has free, within the limits of a container and of this process."""
    process = psutil.Process()
    used, rooms = process.memory_info(), [psutil.virtual_memory().available]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            rooms.append(int(Path(path).read_text()) - used.rss)
    if hasattr(psutil, "RLIMIT_AS") and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        rooms.append(limit - used.vms)
    return max(0, int(_SHARE * min(rooms)))


def show_bytes(count: float) -> str:
    for unit, size in (("TB", 1e12), ("GB", 1e9)):
        if count >= size:
            return f"{count / size:,.1f} {unit}"
    return f"{count / 1e6:,.{0 if count >= 1e7 else 2}f} MB"
