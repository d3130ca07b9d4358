"""The app, put together."""

from importlib import import_module

from fastapi import FastAPI
from starlette.types import ASGIApp

from tankfold.web.api import MODULES
from tankfold.web.errors import Json, Problem, explain_errors
from tankfold.web.guard import Guard
from tankfold.web.pages import add_pages
from tankfold.web.state import State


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
    add_pages(app)
    return Guard(app, token)
