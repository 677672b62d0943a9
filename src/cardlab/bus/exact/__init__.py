"""Exact solvers: rules and players in, fractions out."""
