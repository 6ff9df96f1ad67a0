"""What the draw search accepts, and when it gives up."""

LEAST_PAGES, MOST_PAGES = 3, 8
MOST_PENDANTS = 4
"""On each main."""
MOST_BOARDS = 4
MOST_START_VERTICES = 24

DEFAULT_EFFORT = 60_000_000
"""Positions after which a search with no time limit ends."""
MOST_BUDGET = 60
MOST_REMEMBERED = 32_000_000
"""Rows of the table, of 24 bytes each."""
