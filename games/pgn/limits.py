"""How much one file may hold."""

MB = 2**20

READ_AT_ONCE = 100_000
"""The most PGN that one request plays through. More than that waits in a row, which a job reads."""

MAX_GAMES = 500_000
MAX_FILE_BYTES = 1024 * MB
MAX_UNPACKED_BYTES = 2048 * MB
MAX_ARCHIVE_DEPTH = 4
"""How deep archives may be nested. A .tar.gz is two deep."""
LEAST_MEMBER_BYTES = 10_000
"""What each file in an archive adds to the unpacked size, so that a million empty ones are refused too."""
MAX_GAP_CHARS = 8 * MB
"""The longest run of text that holds no game."""
MAX_FALSE_STARTS = 10_000
"""The longest run of things that open like a tag and are none. Each costs as much as a page of text."""

MAX_GAME_CHARS = 1 * MB
MAX_PLIES = 2_000
MAX_TREE_MOVES = 3000
"""The most moves in all the lines of a chapter, or of what is saved on a game, as on Lichess."""
MAX_VARIATION_DEPTH = 100
