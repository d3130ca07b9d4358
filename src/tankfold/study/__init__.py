"""Reviews of played hands."""
