"""Refusals, which all have one shape."""

import json
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from tankfold.base.errors import InputError, quote

FAULT = "Tankfold failed; the terminal that runs it has the details"


class Problem(BaseModel):
    """Why a request was refused, in words fit to show."""

    error: str


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        """In ASCII, since a file's name may hold what UTF-8 cannot."""
        return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


def refusal(status: int, message: str) -> Json:
    return Json({"error": message}, status)


def missing(what: str) -> HTTPException:
    return HTTPException(404, f"there is no such {what}")


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def unusable(_request: Request, error: InputError) -> Json:
        return refusal(400, str(error))

    @app.exception_handler(HTTPException)
    async def refused(_request: Request, error: HTTPException) -> Json:
        return Json({"error": error.detail}, error.status_code, error.headers)

    @app.exception_handler(RequestValidationError)
    async def malformed(_request: Request, error: RequestValidationError) -> Json:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][1:])) or first["loc"][0]
        return refusal(422, f"{quote(where)}: {first['msg'].removeprefix('Value error, ')}")

    @app.exception_handler(Exception)
    async def failed(_request: Request, _error: Exception) -> Json:
        return refusal(500, FAULT)
