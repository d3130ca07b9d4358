"""Counterfactual regret minimisation for any small game. It knows nothing of hold'em."""
