"""Reading deals as people write them. The manual's page on Beggar-my-neighbour has the grammar.

`deal` reads one deal and `lists` a file. Nothing here plays, so no reading depends on what is true.

One deal is a name, a rank or a link (`references`), or else `hands`: its `words` are read in one of
the `alphabets` (real cards by `packs`), and divided by their `layout`.

Each `source` line of a file is a row of a `table`, a part of a deal (the `finder` finds its cards,
and `blocks` joins its lines), or lies `between` deals, where it has `claims` or is `unread`.
"""
