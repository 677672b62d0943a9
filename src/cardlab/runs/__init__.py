"""Long work in chunks: seeds, compilation, threads, clusters and ledgers. It knows no game."""
