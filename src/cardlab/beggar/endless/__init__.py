"""The forge: two-player games that never end, built for a given deck."""
