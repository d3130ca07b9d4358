"""Teach, test and inspect the case-based advisor."""

COMMANDS = ("learn", "score", "play", "show", "forget", "curve")
