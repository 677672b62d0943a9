"""The games that a tally keeps by name: leaderboards, their relatives, and endless deals.

finder.py serves every fast engine. plain.py does the same again for the plain engine, sharing
none of its code, so that an audit can catch a fault in it.
"""
