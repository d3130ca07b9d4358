"""Reviews of played hands, and drills."""
