"""Reading a poker table from an image."""
