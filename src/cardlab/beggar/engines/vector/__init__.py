"""Kernels that play many games at once, one in each lane of a vector."""
