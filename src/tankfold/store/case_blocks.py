"""The blocks in which cases are kept. `cases` gives their bytes a meaning."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

from sqlalchemy import Connection, select

from tankfold.store.schema import case_blocks


def block_ids(connection: Connection) -> tuple[int, ...]:
    """An id is a hash of the block, so these tell whether anything has changed."""
    return tuple(connection.scalars(select(case_blocks.c.id).order_by(case_blocks.c.id)))


def read_blocks(connection: Connection) -> Iterator[bytes]:
    return iter(connection.scalars(select(case_blocks.c.body).order_by(case_blocks.c.id)))


def add_blocks(connection: Connection, blocks: Iterable[bytes]) -> None:
    for body in blocks:
        number = int.from_bytes(blake2b(body, digest_size=8).digest(), signed=True)
        connection.execute(case_blocks.insert(), {"id": number, "body": body})


def remove_blocks(connection: Connection) -> None:
    connection.execute(case_blocks.delete())
