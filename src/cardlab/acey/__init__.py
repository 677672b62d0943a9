"""Acey Ducey: will the third card fall between the first two?

Every function takes `rules`, a preset's name, a TOML file or a `Rules`, and single rules as
keywords: `odds("A", "K", rules="deck", post=2)`.
"""

from cardlab.acey.exact import odds
from cardlab.acey.forecast import outlook
from cardlab.acey.planner import advise, plan
from cardlab.acey.rules import Rules
from cardlab.acey.simulation import simulate
from cardlab.acey.systems import Situation

__all__ = ["Rules", "Situation", "advise", "odds", "outlook", "plan", "simulate"]
