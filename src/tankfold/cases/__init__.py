"""Case-based reasoning: deciding by what was done in similar spots."""
