"""Solvers: numbers in, numbers out."""
