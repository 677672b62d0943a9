"""Two-player games played backwards: predecessors, relatives, and whether a game is known."""

# A walk that gets this far behind the game it started from is cut off.
MAX_CARDS_BACK = 100_000
