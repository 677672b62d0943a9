"""Cards, errors, typed values and files, rule declarations, and the shape of a game in progress."""
