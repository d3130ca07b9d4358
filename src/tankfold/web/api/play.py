"""The routes of the play page."""

from tankfold.web.bodies import new_router

router = new_router("play")
