"""The kernel for most other tables: more players, larger decks and the house rules."""
