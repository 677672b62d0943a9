"""Reading deals as people write them. What is not read is named, and what is unclear is refused.

`deal.py` reads one deal and `lists.py` a file of them. Both come down to `hands.py`, which takes
the `words` of a deal, reads them in one of the `alphabets`, and finds their `layout` as hands.
"""
