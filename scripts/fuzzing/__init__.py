"""The parts of `scripts/fuzz.py`."""

from fuzzing import hands, saved, typed, wire

TARGETS = hands.TARGETS | typed.TARGETS | saved.TARGETS | wire.TARGETS
