"""The routes under /api/v1. They parse, call and answer, and hold no poker logic."""

# Each is a module of this package with a `router`.
MODULES = (
    "status",
    "jobs",
    "ranges",
    "library",
    "review",
    "drills",
    "screenshots",
    "spot",
    "solvers",
    "layouts",
    "play",
    "arena",
)
