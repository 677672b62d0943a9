"""What searches and censuses share: storing, resuming, merging and verifying their runs."""
