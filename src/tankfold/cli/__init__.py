"""The command line: parse, call, show. Commands import their work lazily, so that --help is quick."""
