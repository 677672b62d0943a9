"""A game card by card, for watching and narrating."""
