"""A Dask cluster as an executor. Its workers need this same Tankfold; users' bots travel as source."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from tankfold.base.errors import InputError, quote
from tankfold.base.extras import require

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


@contextmanager
def connected(address: str) -> Iterator[Executor]:
    require("cluster", "--scheduler")
    import distributed

    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {quote(address)}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"the scheduler at {quote(address)} has no workers") from None
        try:
            yield client.get_executor(pure=False)
        except ModuleNotFoundError as error:
            raise InputError(f"a worker lacks {error.name}; install it on every worker") from error
        except (CancelledError, ConnectionError, dask.KilledWorker, dask.comm.CommClosedError) as error:
            raise InputError(
                f"the cluster failed ({type(error).__name__}); run the command again to go on"
            ) from error
