import json
import os
import signal
from importlib import import_module
from pathlib import Path

import json_fields
import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from tankfold.cli.app import COMMANDS, app

# As the command does. BLAS threads on top of our own make a busy machine crawl.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The first example of a test may compile, so there is no deadline.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TANKFOLD_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and some tests press it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def data():
    """The project's own fixtures."""
    return Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def corpus():
    """The folder of third-party files, which may not be part of the project."""
    folder = os.environ.get("TANKFOLD_CORPUS")
    if folder and (Path(folder) / "hands").is_dir():
        return Path(folder)
    reason = "TANKFOLD_CORPUS does not name the folder of third-party hand histories"
    if os.environ.get("TANKFOLD_REQUIRE_CORPUS"):
        pytest.fail(reason)
    pytest.skip(reason)


def _command_of(args):
    is_group = args[0] in COMMANDS and hasattr(import_module(f"tankfold.cli.{args[0]}"), "COMMANDS")
    return " ".join(args[: 1 + is_group])


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    json_fields.PINNED.add(getattr(node, "workeroutput", {}).get("json_fields", ""))


def pytest_sessionfinish(session):
    """Workers of xdist hand what they saw to the main process, which alone writes it."""
    if json_fields.UPDATING and hasattr(session.config, "workeroutput"):
        session.config.workeroutput["json_fields"] = str(json_fields.PINNED)
    elif json_fields.UPDATING:
        json_fields.save()


class Cli:
    """Runs the command in this process."""

    def run(self, *args):
        return CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False)

    def text(self, *args):
        result = self.run(*args)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def json(self, *args):
        document = json.loads(self.text(*args, "--json"))
        json_fields.check(_command_of(args), document)
        return document

    def error(self, *args):
        result = self.run(*args)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr


@pytest.fixture
def cli():
    return Cli()
