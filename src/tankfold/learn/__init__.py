"""Models learnt from played hands: opponents' cards and types, and outcomes."""
