"""The routes of the solvers page."""

from fastapi import APIRouter

from tankfold.web.api.solvers import equity, postflop, pushfold

router = APIRouter()
for _part in (equity, pushfold, postflop):
    router.include_router(_part.router)
