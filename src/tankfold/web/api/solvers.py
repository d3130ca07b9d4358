"""The routes of the solvers page."""

from tankfold.web.bodies import new_router

router = new_router("solvers")
