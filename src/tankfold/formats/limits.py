"""Bounds on input, far above real use. What exceeds one is skipped with a reason."""

MAX_FILE_BYTES = 2**36
MAX_LINE_CHARS = 100_000
MAX_HAND_CHARS = 500_000
MAX_POSTS = 100  # blinds, antes and straddles in a hand
MAX_SUMMARY_CHARS = 30_000_000  # a summary has a line for every entrant

# Time goes by lines, not bytes. Real ones average 15 bytes or more.
SHORT_LINE_BYTES = 8
MAX_SHORT_LINES = 2_000_000

# An archive may expand to FREE_BYTES plus EXPANSION times its size. Hand histories expand 10 to 30 times.
FREE_BYTES = 2**26
EXPANSION = 200
MAX_LAYERS = 6  # of packing: a .tar.gz has two
MAX_INNER_ZIP_BYTES = 2**28  # a zip is read from its end, so one inside an archive is held in memory
