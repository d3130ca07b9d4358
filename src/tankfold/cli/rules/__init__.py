"""Check, score and generate strategies for the expert system."""

COMMANDS = ("check", "why", "score", "facts", "show", "generate", "cost")
