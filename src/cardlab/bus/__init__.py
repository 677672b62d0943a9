"""Ride the Bus: exact odds, simulation and advice."""

from cardlab.bus.advice import advise
from cardlab.bus.cheatsheet import chart
from cardlab.bus.comparison import compare
from cardlab.bus.exact import odds
from cardlab.bus.players import Player
from cardlab.bus.rules import Rules
from cardlab.bus.simulation import simulate
from cardlab.bus.view import View

__all__ = ["Player", "Rules", "View", "advise", "chart", "compare", "odds", "simulate"]
