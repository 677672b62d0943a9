"""The names under which the web routes import the players."""

from cardlab.acey.players import PLAYERS as SYSTEMS
from cardlab.acey.players import read_player as read_system

__all__ = ["SYSTEMS", "read_system"]
