"""What a request may send, and how much."""

from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, StringConstraints
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

MOST_JSON_BYTES = 4 * 2**20

# PostgreSQL's text cannot hold a NUL.
_NO_NUL = r"^[^\x00]*$"
Name = Annotated[str, StringConstraints(max_length=200, pattern=_NO_NUL)]
Text = Annotated[str, StringConstraints(max_length=100_000, pattern=_NO_NUL)]

# For `openapi_extra`, where the body is a file's bytes.
RAW_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class Body(BaseModel):
    """A JSON body. A misspelt field is refused, since ignoring it would answer another question."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    """The body as it arrives. One that says it is too long is refused unread."""
    too_long = HTTPException(413, f"this upload is above the limit of {limit // 2**20:,} MB")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_long
    size = 0
    try:
        async for chunk in request.stream():
            if (size := size + len(chunk)) > limit:
                raise too_long
            yield chunk
    except ClientDisconnect:
        raise HTTPException(400, "the upload was cut off") from None


async def whole(request: Request, limit: int) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, limit)])


class _Bounded(Request):
    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            self._body = await whole(self, MOST_JSON_BYTES)
        return self._body


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def bounded(request: Request) -> Response:
            return await handle(_Bounded(request.scope, request.receive))

        return bounded


def new_router(tag: str) -> APIRouter:
    """Its routes refuse a JSON body above the limit. One that takes a file reads it with `chunks`."""
    return APIRouter(tags=[tag], route_class=_Route)
