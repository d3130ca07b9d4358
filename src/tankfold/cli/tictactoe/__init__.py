"""Solve and play tic-tac-toe by CFR, and rerun the paper's experiments."""

COMMANDS = ("play", "solve", "experiments")
