"""The study app: an HTTP API, and the pages that use it."""
