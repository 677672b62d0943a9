"""Reading deals as people write them. The manual's page on Beggar-my-neighbour has the grammar.

`deal` has the entry points. Nothing here plays a game, so no reading depends on what is true.

One deal is a name, a rank or a link (`references`), or else `hands`: its `words` are read in one of
the `alphabets` (real cards by `packs`), and divided by their `layout`.

`lists` reads the `source` lines of a file. Each is a row of a `table`, a part of a deal (the
`finder` finds its cards, and `blocks` joins its lines), a line of `claims`, or `unread`.
"""
