"""The bundled example, which `scripts/make_example.py` generates."""

from pathlib import Path

FILES = tuple(Path(__file__).with_name(name) for name in ("simulated-hands.txt", "simulated-summary.txt"))
NOTE = "These hands are simulated: a nine-player Sit&Go between simple bots, with invented names."
