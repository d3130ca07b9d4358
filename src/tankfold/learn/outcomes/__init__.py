"""The outcome predictor: from counts of hand ranks, the chance of the next rank and of winning."""
