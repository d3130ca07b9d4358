"""Queries over a corpus of hands, as a table of actions."""
