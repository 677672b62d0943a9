"""Reports as plain data, and their renderers. It knows no game and no kind of result."""
