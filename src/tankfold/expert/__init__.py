"""The expert system: strategies as rules, and a proof for each decision."""
