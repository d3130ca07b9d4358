"""Passes over the river betting on sixteen boards at once: nearly all of the solver's time."""
