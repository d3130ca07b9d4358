import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tankfold.formats.writing import write_hands

_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def postgres_server():
    """The URL of a PostgreSQL of our own, on loopback."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    if not any(found):
        (pytest.fail if os.environ.get("TANKFOLD_REQUIRE_CORPUS") else pytest.skip)(
            "PostgreSQL is not installed"
        )
    programs = Path(next(filter(None, found))).parent
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", Path(folder, "data"), *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=tankfold", "--encoding=UTF8", "--locale=C")
        # In the file, since on Windows pg_ctl would pass the quotes on.
        with Path(folder, "data", "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(
                f"listen_addresses='127.0.0.1'\nport={port}\nunix_socket_directories=''\nfsync=off\n"
            )
        run("pg_ctl", "--wait", "-l", "log", "start")
        try:
            yield f"postgresql://tankfold@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "--wait", "-m", "immediate", "stop")


@pytest.fixture(params=["sqlite", "postgresql"])
def new_db(request, tmp_path):
    """A function that gives the URL of another empty database."""
    if request.param == "sqlite":
        return lambda: f"sqlite:///{tmp_path}/store{next(_numbers)}.sqlite"
    server = request.getfixturevalue("postgres_server")

    def make():
        import psycopg

        name = f"store{next(_numbers)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    return make


@pytest.fixture
def db(new_db):
    return new_db()


@pytest.fixture
def saved(tmp_path):
    """A function that writes hands to a new file."""

    def save(*hands, to="phh"):
        path = tmp_path / f"hands{next(_numbers)}.txt"
        write_hands(hands, path, to=to)
        return path

    return save
