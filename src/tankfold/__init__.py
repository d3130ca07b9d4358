"""Tankfold."""
