"""Beggar-my-neighbour: check any deal, and measure how long games last."""

from cardlab.beggar import ledger
from cardlab.beggar.catalogue import records
from cardlab.beggar.checking import check
from cardlab.beggar.game import Game
from cardlab.beggar.hunt.enumeration import census
from cardlab.beggar.hunt.searching import search
from cardlab.beggar.playing import play
from cardlab.beggar.simulation import simulate

__all__ = ["Game", "census", "check", "ledger", "play", "records", "search", "simulate"]
