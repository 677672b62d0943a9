"""Phrases that several of Acey Ducey's results share."""

from cardlab.acey.money import dollars
from cardlab.acey.rules import Rules
from cardlab.results.estimate import chance_text

# Chances computed in floating point are trusted to this, and no closer.
ROUNDING = 1e-9


def journey(rules: Rules) -> str:
    """'$100 to $5,000'."""
    end = " and no goal" if rules.goal is None else f" to {dollars(rules.goal)}"
    return dollars(rules.bankroll) + end


def bet_in_words(bet: int, ante: int) -> str:
    if ante:
        return f"Raise by {dollars(bet)}." if bet else "Stand on the ante."
    return f"Bet {dollars(bet)}." if bet else "Pass."


def computed_chance(chance: float) -> str:
    """'11.02% (0.110224)'."""
    if chance > 1 - ROUNDING:
        return "100%, to within rounding"
    return chance_text(chance) + (f" ({chance:.6f})" if 1e-4 < chance < 1 - 1e-6 else "")
