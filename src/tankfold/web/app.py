"""The app, put together."""

import mimetypes
from importlib import import_module
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tankfold.web.api import MODULES
from tankfold.web.errors import Json, Problem, explain_errors
from tankfold.web.guard import Guard
from tankfold.web.state import State

_STATIC = Path(__file__).parent / "static"
# Python asks Windows' registry, which may call a script plain text. A browser would not run that.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def create_app(state: State, token: str = "") -> ASGIApp:
    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(
        title="Tankfold",
        version="1",
        summary="Texas Hold'em study: the API behind the pages of `tankfold web`.",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        default_response_class=Json,
        responses={"4XX": {"model": Problem, "description": "Refused"}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.shared = state
    explain_errors(app)
    for name in MODULES:
        app.include_router(import_module(f"tankfold.web.api.{name}").router, prefix="/api/v1")
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    return Guard(app, token)
