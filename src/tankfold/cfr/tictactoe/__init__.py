"""Tic-tac-toe, and the experiments of Chandran and Abdulla (2022) on it."""
