"""Two-player games played backwards: predecessors, relatives, and whether a game is known."""
