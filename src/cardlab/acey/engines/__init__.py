"""Engines: a job and a range of game numbers in, a tally out."""
