"""Adding uploaded hand histories to the store."""

import weakref
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Annotated, Any

from fastapi import Query, Request
from pydantic import StringConstraints
from starlette.concurrency import run_in_threadpool

from tankfold.base.errors import InputError
from tankfold.base.plural import counted
from tankfold.web.bodies import RAW_BODY, chunks, new_router
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared, State

if TYPE_CHECKING:
    from tankfold.formats.sources import Source
    from tankfold.store.importing import Imported

router = new_router("library")

# The page's upload.js has the same two limits, so that it can refuse before it sends.
MOST_BYTES = 2**31
MOST_FILES = 100_000
MOST_LISTED = 500

Label = Annotated[
    str,
    StringConstraints(max_length=1000),
    Query(description="What reports call the file. Without it, an archive's files go by their own names"),
]


@router.post("/import", status_code=202, openapi_extra=RAW_BODY)
async def import_upload(state: Shared, request: Request, name: Label = "") -> JobView:
    """Store the hands of one file or archive, of up to 2 GB.

    The result, also of a cancelled job, has `added`, `duplicates`, `summaries`, `skipped_count` and
    `skipped`: the first hand and the `count` of each reason in each file, up to 500.
    """
    file = await _receive(state, request)

    def work(job: Job) -> dict[str, Any]:
        with file:
            return _import(state, job, file, name)

    weakref.finalize(work, file.close)  # a job that is refused, or cancelled while it waits, never runs
    return state.jobs.start("import", "Importing hands", work)


async def _receive(state: State, request: Request) -> IO[bytes]:
    """The body in a file without a name, which is gone once it is closed."""
    try:
        file = TemporaryFile(dir=state.scratch)  # noqa: SIM115 - it outlives the request
        try:
            async for chunk in chunks(request, MOST_BYTES):
                await run_in_threadpool(file.write, chunk)
            file.flush()
        except BaseException:
            file.close()
            raise
    except OSError as error:
        raise InputError(f"cannot keep the upload: {error.strerror}") from None
    return file


def _import(state: State, job: Job, file: IO[bytes], name: str) -> dict[str, Any]:
    from tankfold.formats.reading import cut_sources
    from tankfold.formats.sources import sources_in
    from tankfold.store.importing import Imported, import_entries

    size, note, latest = file.tell(), "", Imported(added=0, duplicates=0, summaries=0, skipped=())
    file.seek(0)

    def sources() -> Iterator["Source"]:
        for count, source in enumerate(sources_in(file, size, name), 1):
            if count > MOST_FILES:
                raise InputError(f"an import takes up to {MOST_FILES:,} files; add the rest in parts")
            job.progress(file.tell(), size, note)
            yield source

    def report(so_far: Imported, done: int) -> None:
        nonlocal latest, note
        latest, note = so_far, f"{counted(done, 'hand')} read, {so_far.added:,} added"
        job.progress(file.tell(), size, note)

    try:
        latest = import_entries(cut_sources(sources()), state.db, state.threads, report)
    finally:
        job.result = document = _document(latest)
    return document


def _document(result: "Imported") -> dict[str, Any]:
    counts = Counter((item.file, item.reason) for item in result.skipped)
    first = {(item.file, item.reason): item for item in reversed(result.skipped)}
    return {
        "added": result.added,
        "duplicates": result.duplicates,
        "summaries": result.summaries,
        "skipped_count": len(result.skipped),
        "skipped": [asdict(first[key]) | {"count": count} for key, count in counts.most_common(MOST_LISTED)],
    }
