"""Opening the store, bringing it up to date, and its transactions."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, inspect, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.pool import NullPool

from tankfold.base.errors import InputError, quote
from tankfold.base.extras import missing
from tankfold.base.home import home
from tankfold.store import schema

Place = str | Path | None  # a URL or the path of a SQLite file; by default the user's own store

_WAIT_SECONDS = 3600  # for another writer, which holds the lock for long only in a rebuild
_POLL_SECONDS = 0.2  # SQLite's own wait is deaf to Ctrl-C
_WRITE_LOCK = int.from_bytes(b"tankfold") >> 1
# In WAL mode NORMAL cannot corrupt the file. A power cut may undo the last batches, which can be done again.
_SQLITE_SETTINGS = ("PRAGMA synchronous = NORMAL", "PRAGMA cache_size = -48000")

_NO_URL = "--db is not a URL like postgresql://user@host/name or sqlite:///file"
_NEEDS_FOLDER = "; even to read it, SQLite must be able to write in its folder"
_HINTS = {
    "disk I/O error": "; the disk may be full",
    "unable to open database file": _NEEDS_FOLDER,
    "attempt to write a readonly database": _NEEDS_FOLDER,
}


class StoreError(InputError):
    """The database refused. What was stored before is unharmed."""


@lru_cache(maxsize=4)
def _engine(url: URL, **options: object) -> Engine:
    """It holds no connection, but it keeps the statements that it has compiled."""
    # Transactions are begun by hand, since each kind takes its own lock or snapshot.
    return create_engine(url, poolclass=NullPool, connect_args=options, isolation_level="AUTOCOMMIT")


class Database:
    def __init__(self, url: URL, name: str) -> None:
        self.name = name  # for messages: it has no password
        self.is_sqlite = url.get_backend_name() == "sqlite"
        options: dict[str, object] = (
            {"timeout": _POLL_SECONDS} if self.is_sqlite else {"client_encoding": "utf8"}
        )
        if (
            not self.is_sqlite
            and "connect_timeout" not in url.query
            and "PGCONNECT_TIMEOUT" not in os.environ
        ):
            options["connect_timeout"] = 10
        try:
            engine = _engine(url, **options)
        except ImportError:
            raise missing("postgres", "PostgreSQL") from None
        except ArgumentError:
            raise InputError(_NO_URL) from None
        with self._explained(), ExitStack() as on_failure:  # Windows cannot move a file that is left open
            self._connection = on_failure.enter_context(engine.connect())
            for statement in _SQLITE_SETTINGS if self.is_sqlite else ():
                self._when_free(statement)
            on_failure.pop_all()

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One snapshot. It neither waits for a writer nor holds one up."""
        if self.is_sqlite:
            begin = ["BEGIN", "PRAGMA schema_version"]
        else:
            begin = ["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"]
        with self._transaction(begin):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, and one writer at a time, so that what it looks up stays true until it commits."""
        if self.is_sqlite:
            begin = ["PRAGMA journal_mode = WAL", "BEGIN IMMEDIATE"]
        else:
            begin = ["BEGIN ISOLATION LEVEL READ COMMITTED", f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"]
        with self._transaction(begin):
            yield self._connection

    @contextmanager
    def _transaction(self, begin: list[str]) -> Iterator[None]:
        with self._explained():
            try:
                for statement in begin:
                    self._when_free(statement)
                yield
                self._when_free("COMMIT")
            except BaseException:
                with suppress(SQLAlchemyError):  # a database that fails may have rolled back already
                    self._connection.exec_driver_sql("ROLLBACK")
                raise

    def _when_free(self, statement: str) -> None:
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            try:
                self._connection.exec_driver_sql(statement).close()
                return
            except DBAPIError as error:
                is_busy = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not is_busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            cause = " ".join(str(error.orig).split())
            raise StoreError(f"cannot use the store {self.name}: {cause}{_HINTS.get(cause, '')}") from error


@contextmanager
def create_store(place: Place) -> Iterator[Database]:
    """The store, up to date, and made if there is none."""
    url, name = locate(place)
    _has_place(url, name, create=True)
    with closing(Database(url, name)) as database:
        _bring_up_to_date(database, create=True)
        yield database


@contextmanager
def open_store(place: Place) -> Iterator[Database | None]:
    """The store, up to date, or None where there is none."""
    url, name = locate(place)
    if not _has_place(url, name, create=False):
        yield None
        return
    with closing(Database(url, name)) as database:
        yield database if _bring_up_to_date(database, create=False) else None


@contextmanager
def require_store(place: Place) -> Iterator[Database]:
    with open_store(place) as database:
        if database is None:
            raise InputError(
                f"there are no hands in {locate(place)[1]}; add some", hint=" with tankfold import"
            )
        yield database


def locate(place: Place) -> tuple[URL, str]:
    """The database's URL, and its name for messages."""
    text = str(place or os.environ.get("TANKFOLD_DB") or home() / "hands.sqlite")
    if text.startswith(("postgresql://", "postgres://")):
        return _locate_postgres(text)
    if "://" in text:
        try:
            url = make_url(text)
        except (ArgumentError, ValueError):
            raise InputError(_NO_URL) from None
        if url.get_backend_name() in ("postgresql", "postgres"):
            shown = url.set(query={}).render_as_string(hide_password=True)
            return url.set(drivername="postgresql+psycopg"), shown
        if url.get_backend_name() != "sqlite":
            raise InputError(f"the store is kept in SQLite or PostgreSQL, not in {quote(url.drivername)}")
        text = url.database or ":memory:"
    if text == ":memory:":
        raise InputError("a SQLite store needs a file, as in sqlite:///hands.sqlite")
    path = os.path.expanduser(text)  # noqa: PTH111 - Path's raises for an unknown user
    return URL.create("sqlite", database=path), path


def _locate_postgres(text: str) -> tuple[URL, str]:
    """libpq reads the URL. SQLAlchemy would miss a list of hosts, a socket's folder and a + in a value."""
    try:
        from psycopg import Error, conninfo
    except ImportError:
        raise missing("postgres", "PostgreSQL") from None
    try:
        fields = {key: str(value) for key, value in conninfo.conninfo_to_dict(text).items()}
    except (Error, ValueError):  # the message may quote a password
        raise InputError(_NO_URL) from None
    user, host, port, name = (fields.get(key, "") for key in ("user", "host", "port", "dbname"))
    if port and "," not in port:  # one port is for all hosts
        fields["port"] = ",".join([port] * len(host.split(",")))
    shown = f"postgresql://{user}{'@' * bool(user)}{host}{':' * bool(port)}{port}/{name}"
    return URL.create("postgresql+psycopg", query=fields), shown


def _has_place(url: URL, name: str, *, create: bool) -> bool:
    if url.get_backend_name() != "sqlite":
        return True
    path = Path(name)
    try:
        if path.is_dir():
            raise InputError(f"the store must be a file, but {path} is a folder")
        if path.exists() and not path.is_file():
            raise InputError(f"the store must be a file, but {path} is a pipe or a device")
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        return create or path.exists()
    except (OSError, ValueError) as error:
        raise StoreError(f"cannot use the store {path}: {getattr(error, 'strerror', error)}") from None


def _bring_up_to_date(database: Database, *, create: bool) -> bool:
    with database.reading() as connection:
        revision = _revision(database, connection)
    if revision is None and not create:
        return False
    if revision != schema.REVISION:
        from tankfold.store.migrations import upgrade  # Alembic takes a third of a second to import

        with database.writing() as connection:
            upgrade(connection, _revision(database, connection), database.name)
    with database.reading() as connection:
        derived = connection.scalar(select(schema.derivation.c.version)) or 0
    if derived > schema.DERIVATION:
        raise StoreError(f"the store {database.name} was written by a newer Tankfold; upgrade to open it")
    if derived < schema.DERIVATION:
        from tankfold.store.importing import rebuild_stale

        rebuild_stale(database)
    return True


def _revision(database: Database, connection: Connection) -> str | None:
    names = set(inspect(connection).get_table_names())
    if schema.VERSION_TABLE in names:
        return str(connection.exec_driver_sql(f"SELECT version_num FROM {schema.VERSION_TABLE}").scalar())
    if foreign := names if database.is_sqlite else names & schema.metadata.tables.keys():
        raise StoreError(
            f"{database.name} is another program's database, with a table {quote(min(foreign))}; "
            "choose a new or empty one"
        )
    return None
