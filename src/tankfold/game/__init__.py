"""The rules engine, ICM, and the core types: Hand, Spot and Advice."""
