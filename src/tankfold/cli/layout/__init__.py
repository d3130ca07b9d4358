"""Teach Tankfold to read another poker client."""

COMMANDS = ("list_", "create", "import_", "draw", "check", "train", "sweep")
