"""The routes of the review page."""

from tankfold.web.bodies import new_router

router = new_router("review")
