"""The heads-up postflop solver. `docs/solver.md` describes the method."""
