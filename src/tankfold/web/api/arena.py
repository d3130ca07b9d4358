"""The routes of the arena page."""

from tankfold.web.bodies import new_router

router = new_router("arena")
