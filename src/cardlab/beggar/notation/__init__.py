"""Reading deals as people write them. What is not read is named, and what is unclear is refused.

`deal` reads one deal and `lists` a file of them, each as the caller has `expected`.

A deal is one of the `references` (a name or a link), or else goes to `hands`. That takes its
`words`, reads them in one of the `alphabets` (real cards by `packs`), and finds their `layout`.

A file's `source` lines are rows of a `table`, or `blocks`: the cards that are found on each `line`,
with the `counts` around them. `claims` tests those, and all the rest is `unread`.
"""
