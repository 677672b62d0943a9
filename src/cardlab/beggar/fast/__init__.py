"""The compiled ways to play many deals. Importing any module here loads Numba."""
