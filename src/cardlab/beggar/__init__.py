"""Beggar-my-neighbour: check any deal, and measure how long games last."""

from cardlab.beggar.catalogue import records
from cardlab.beggar.game import Game
from cardlab.beggar.playing import play

__all__ = ["Game", "play", "records"]
