"""Types of players. `stats` imports this, so it uses neither NumPy nor Numba."""
