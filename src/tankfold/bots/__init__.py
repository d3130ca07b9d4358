"""Advisors, by name."""
