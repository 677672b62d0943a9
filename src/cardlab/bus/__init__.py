"""Ride the Bus: exact odds, simulation, advice and a game to play."""

from cardlab.bus.commands.advise import Advice, advise
from cardlab.bus.commands.chart import Chart, chart
from cardlab.bus.commands.compare import Comparison, compare
from cardlab.bus.commands.odds import Odds, odds
from cardlab.bus.commands.simulate import Simulation, simulate
from cardlab.bus.commands.start import Game, start
from cardlab.bus.commands.summary import Summary
from cardlab.bus.rules import Rules
from cardlab.bus.view import Player, View

__all__ = [
    "Advice",
    "Chart",
    "Comparison",
    "Game",
    "Odds",
    "Player",
    "Rules",
    "Simulation",
    "Summary",
    "View",
    "advise",
    "chart",
    "compare",
    "odds",
    "simulate",
    "start",
]
