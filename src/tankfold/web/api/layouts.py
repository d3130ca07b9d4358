"""The routes of the layouts page."""

from tankfold.web.bodies import new_router

router = new_router("layouts")
