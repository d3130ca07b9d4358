"""Foundations with no poker in them: errors, compiling, files, threads."""
