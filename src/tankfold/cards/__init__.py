"""Cards, the hand evaluator, ranges and equity."""
