"""The routes of the library page."""

from tankfold.web.bodies import new_router

router = new_router("library")
