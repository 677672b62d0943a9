"""Acey Ducey: will the third card fall between the first two?

Every function takes `rules`, a preset's name, a TOML file or a `Rules`, and single rules as
keywords: `odds("A", "K", rules="deck", post=2)`.
"""

from cardlab.acey.coach import Hint
from cardlab.acey.commands.advise import Advice, advise
from cardlab.acey.commands.compare import Comparison, compare
from cardlab.acey.commands.odds import HandOdds, TableOdds, odds
from cardlab.acey.commands.outlook import Outlook, outlook
from cardlab.acey.commands.plan import Plan, plan
from cardlab.acey.commands.simulate import Seat, Simulation, simulate
from cardlab.acey.game import Game, start
from cardlab.acey.rules import Rules
from cardlab.acey.view import Situation, View

__all__ = [
    "Advice",
    "Comparison",
    "Game",
    "HandOdds",
    "Hint",
    "Outlook",
    "Plan",
    "Rules",
    "Seat",
    "Simulation",
    "Situation",
    "TableOdds",
    "View",
    "advise",
    "compare",
    "odds",
    "outlook",
    "plan",
    "simulate",
    "start",
]
