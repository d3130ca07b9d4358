"""Opening, upgrading, and what happens when things go wrong."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from random_hands import random_hand
from sqlalchemy import create_engine, inspect
from stores import contents, execute

import tankfold as tf
from tankfold.formats.reading import scan
from tankfold.formats.writing import write_hands
from tankfold.store import schema
from tankfold.store.database import create_store, locate
from tankfold.store.importing import rebuild
from tankfold.study.kept import kept_review

HANDS = 200


def importer(path, db, before=""):
    """The command in another process, with small batches so that there are many chances to be interrupted."""
    code = (
        f"import tankfold.store.importing as i, tankfold.cli.app as a\ni.BATCH_HANDS = 5\n{before}\na.main()"
    )
    command = [sys.executable, "-c", code, "import", path, "--db", db, "--json", "--threads", "1"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    rng, path = random.Random(8), tmp_path_factory.mktemp("many") / "hands.txt"
    write_hands((random_hand(rng, number) for number in range(HANDS)), path, to="pokerstars")
    return path


@pytest.fixture
def clean(new_db, many):
    db = new_db()
    tf.import_hands(many, db=db)
    return contents(db)


def check_sound(db):
    """Whole hands only. Returns how many."""
    if not (count := tf.stats(db=db).hands):
        return 0
    ((texts, hands, players, seats, tallied),) = execute(
        db,
        "SELECT (SELECT count(*) FROM texts), count(*), sum(players), (SELECT count(*) FROM seats), "
        "(SELECT sum(hands) FROM tallies WHERE day >= 0) FROM hands",
    )
    assert (texts, seats, tallied) == (hands, players, players)
    if db.startswith("sqlite"):
        assert execute(db, "PRAGMA integrity_check") == [("ok",)]
    return count


def test_the_migrations_give_the_schema(db):
    with create_store(db) as database, database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": schema.VERSION_TABLE})
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []
        for table in schema.metadata.tables.values():
            key = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_a_store_of_version_1_opens_whole(data, tmp_path):
    db = shutil.copy(data / "store" / "v1.sqlite", tmp_path)
    assert (tf.stats(db=db).hands, len(contents(db)["texts"])) == (6, 7)
    assert tf.stats("Umber", db=db).players[0].total.winnings[0].net == 3.25
    kept = kept_review(db, None, tf.Filter())
    assert (kept.hands, len(kept.decisions), len(kept.ungraded)) == (4, 6, 1)
    before = contents(db)
    assert rebuild(db).skipped == ()
    assert contents(db) == before


def test_the_default_store_needs_no_set_up_and_is_in_wal_mode(data, tmp_path, monkeypatch):
    home = tmp_path / ("a #% home" if os.name == "nt" else "a ?#% home")
    monkeypatch.setenv("TANKFOLD_HOME", str(home))
    assert tf.stats().players == ()
    assert not home.exists()
    tf.import_hands(data / "cases")
    with closing(sqlite3.connect(home / "hands.sqlite")) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_newer_store_is_refused_and_left_alone(db, data):
    tf.import_hands(data / "cases", db=db)
    execute(db, f"UPDATE {schema.VERSION_TABLE} SET version_num = '999'")
    with pytest.raises(tf.InputError, match="newer Tankfold"):
        tf.import_hands(data / "rules", db=db)


def test_another_programs_database_is_refused(db, data):
    with closing(create_engine(locate(db)[0], isolation_level="AUTOCOMMIT").connect()) as connection:
        connection.exec_driver_sql("CREATE TABLE hands (mine INTEGER)")
        with pytest.raises(tf.InputError, match="another program's database, with a table 'hands'"):
            tf.import_hands(data / "cases", db=db)
        assert inspect(connection).get_table_names() == ["hands"]
        connection.invalidate()


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("mysql://me@127.0.0.1/poker", "SQLite or PostgreSQL, not in 'mysql'"),
        ("://", "not a URL"),
        ("sqlite://", "needs a file"),
        ("{tmp}", "is a folder"),
        ("{tmp}/notes.txt", "file is not a database"),
        ("{tmp}/notes.txt/store.sqlite", "cannot use the store"),
    ],
)
def test_an_unusable_place_says_why(place, cause, cli, data, tmp_path):
    (tmp_path / "notes.txt").write_text("my notes " * 99)
    assert cause in cli.error("import", data / "cases", "--db", place.format(tmp=tmp_path))
    assert (tmp_path / "notes.txt").read_text("utf-8") == "my notes " * 99


def test_a_password_is_never_shown(postgres_server, cli):
    message = cli.error(
        "stats", "--db", postgres_server.replace("tankfold@", "tankfold:hunter2@") + "/absent"
    )
    assert '"absent" does not exist' in message
    assert "hunter2" not in message


KILL_AT = """
import os, sqlalchemy
count = iter(range({statement}, -1, -1))
@sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
def _(*_):
    next(count) or os._exit(9)
"""


def test_an_import_that_is_killed_is_finished_by_the_next(db, many, clean):
    counts = []
    for statement in (14, 75, 260):  # while the tables are being made, and then within batches
        process = importer(many, db, KILL_AT.format(statement=statement))
        assert (process.communicate()[0], process.returncode) == ("", 9)
        counts.append(check_sound(db))
    assert 0 == counts[0] < counts[1] < counts[2] < HANDS
    result = tf.import_hands(many, db=db)
    assert (result.added, result.duplicates) == (HANDS - counts[2], counts[2])
    assert contents(db) == clean


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_stops_the_import_and_loses_nothing(many, tmp_path):
    db, clean = f"sqlite:///{tmp_path}/full.sqlite", tmp_path / "clean.sqlite"
    tf.import_hands(many, db=clean)
    process = importer(many, db, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))")
    output, message = process.communicate()
    count = check_sound(db)
    assert (process.returncode, output, 0 < count < HANDS) == (2, "", True)
    assert f"full. The {count} hands added so far are safe" in message
    tf.import_hands(many, db=db)
    assert contents(db) == contents(clean)


def test_two_imports_and_a_reader_work_at_once(db, many, clean):
    processes, seen = [importer(many, db) for _ in range(2)], set()
    while any(process.poll() is None for process in processes):
        stats = tf.stats("player 0" if any(seen) else None, db=db)
        assert stats.hands % 5 == 0  # player 0 is in every hand
        seen.add(stats.hands)
        time.sleep(0.05)
    results = [json.loads(process.communicate()[0]) for process in processes]
    assert sum(result["added"] for result in results) == HANDS == sum(r["duplicates"] for r in results)
    assert seen - {0, HANDS}
    assert contents(db) == clean


def test_reading_the_stores_own_folder_keeps_its_locks(tmp_path):
    """Without them, the next program to close the store deletes the log that we go on writing to."""
    db = tmp_path / "store.sqlite"
    code = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); print(*c.execute(sys.argv[2])); c.close()"
    command = [sys.executable, "-c", code, db, "SELECT count(*) FROM case_blocks"]
    with create_store(db) as database:
        skipped = list(scan([tmp_path]))
        subprocess.run(command, check=True, capture_output=True)
        with database.writing() as connection:
            connection.execute(schema.case_blocks.insert().values(id=1, body=b""))
        assert subprocess.check_output(command).strip() == b"(1,)"
    assert ["in use" in item.reason for item in skipped] == [True] * 3


def test_a_postgres_url_may_take_any_of_libpqs_forms(postgres_server, cli):
    address = postgres_server.partition("@")[2]
    for url in (
        f"postgresql://tankfold@{address},{address}/postgres",
        f"postgres:///postgres?user=tankfold&host=127.0.0.1,127.0.0.1&port={address.partition(':')[2]}",
        f"postgresql+psycopg2://tankfold@{address}/postgres",
    ):
        assert tf.stats(db=url).hands == 0
    url, name = locate("postgresql://me@%2Frun%2Fdb/poker?password=a+b%20c")
    assert dict(url.query) == {"user": "me", "host": "/run/db", "dbname": "poker", "password": "a+b c"}
    assert (name, locate(url.render_as_string(False))[0]) == ("postgresql://me@/run/db/poker", url)
    for faulty in (f"postgresql://me:hunter%zz@{address}/poker", "postgresql://127.0.0.1:hunter/poker"):
        message = cli.error("stats", "--db", faulty)
        assert "not a URL" in message
        assert "hunter" not in message
