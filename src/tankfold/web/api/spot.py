"""The routes of the spot page."""

from tankfold.web.bodies import new_router

router = new_router("spot")
