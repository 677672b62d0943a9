"""Files of deals as people save them: a table with a header, or a deal on each line."""
