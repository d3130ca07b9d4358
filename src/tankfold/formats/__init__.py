"""Hand history formats, one module each, and the replay that checks every hand."""
