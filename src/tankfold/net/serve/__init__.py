"""The decision server of Pereira's thesis, its client, and a seat for a served bot. See `docs/server.md`."""
