"""A job and a range of deal numbers in, a tally out."""
