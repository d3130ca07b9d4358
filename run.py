"""Run Tankfold from a checkout on a machine that has only Python. The first run installs into `.venv`.

python run.py review --example      any tankfold command
python run.py test [PYTEST ARGS]    the tests
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras):
    """Install the project, unless this pyproject.toml is installed with these extras already."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    stamp = VENV / f"installed-{digest}{extras}"
    if stamp.exists() and PYTHON.exists():
        return
    if not os.access(VENV if VENV.exists() else ROOT, os.W_OK):
        sys.exit(f"Cannot write {VENV}. Copy the checkout to a folder of your own, or use pip install.")
    print(f"Installing into {VENV}. This happens once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=sys.stderr):
        sys.exit("Could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")
    install = [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--prefer-binary",  # the newest Numba may have no wheel for this system
        "-e",
        f".{extras}",
    ]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    stamp.touch()


def hand_over(*arguments):
    """Ctrl-C is the command's own affair: `subprocess.call` would kill it while it saves its work."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Tankfold needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(ROOT)
        return hand_over("pytest", *arguments[1:])
    set_up("")
    return hand_over("tankfold", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
