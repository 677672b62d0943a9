"""Beggar-my-neighbour: check any deal, and measure how long games last."""

from cardlab.beggar import ledger
from cardlab.beggar.backward.family import relatives
from cardlab.beggar.backward.known import identify
from cardlab.beggar.backward.unplay import predecessors
from cardlab.beggar.catalogue import records
from cardlab.beggar.checking import check
from cardlab.beggar.endless.forging import forge
from cardlab.beggar.game import Game
from cardlab.beggar.hunt.enumeration import census
from cardlab.beggar.hunt.searching import search
from cardlab.beggar.playing import play
from cardlab.beggar.simulation import simulate
from cardlab.beggar.telling.narration import narrate

__all__ = [
    "Game",
    "census",
    "check",
    "forge",
    "identify",
    "ledger",
    "narrate",
    "play",
    "predecessors",
    "records",
    "relatives",
    "search",
    "simulate",
]
