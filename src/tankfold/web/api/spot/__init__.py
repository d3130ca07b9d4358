"""The routes of the spot page."""

from fastapi import APIRouter

from tankfold.web.api.spot import advice, building, pictured, rules

router = APIRouter()
for _part in (building, advice, rules, pictured):
    router.include_router(_part.router)
