"""A game told card by card: the frames that `watch` draws, and the posts of `narrate`."""
