"""The routes of the drills page."""

from tankfold.web.bodies import new_router

router = new_router("drills")
