"""The routes of the library page."""

from fastapi import APIRouter

from tankfold.web.api.library import importing, reading

router = APIRouter()
router.include_router(reading.router)
router.include_router(importing.router)
