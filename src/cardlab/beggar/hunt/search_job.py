"""The job of a new search: random deals, of which the longest are improved by backward play."""

from cardlab.beggar.engines.choice import choose_engine
from cardlab.beggar.job import Backward, Job
from cardlab.beggar.rules import Rules
from cardlab.core.errors import RuleError
from cardlab.results.distribution import played
from cardlab.runs.chunks import MAX_GAMES

# About one game in 35,000; docs/performance.md has the trade. Ledgers merge only if they agree.
_DEVIATIONS_TO_IMPROVE = 9.5
_WITHIN_TRICKS = 10
_MAX_POSITIONS = 20_000
_PILOT_CARDS_SQUARED = 2**27


def check_searchable(rules: Rules) -> None:
    purpose = "A search plays games backwards, so it"
    rules.require_standard_play(purpose)
    if rules.players != 2:
        raise RuleError(f"{purpose} needs two players, not <players> {rules.players}.", "players")


def search_job(rules: Rules, seed: int) -> Job:
    """The threshold comes from fixed deals, so everyone's ledgers for a deck can be merged."""
    size = rules.deck.size
    job, games = Job(rules, 0), _PILOT_CARDS_SQUARED // max(size, 52) ** 2
    pilot = played(choose_engine(job, MAX_GAMES).play(job, range(games)).cards, "cards")
    threshold = pilot.mean() + _DEVIATIONS_TO_IMPROVE * pilot.std() if pilot else size
    rounded = round(float(f"{threshold:.2g}"))
    return Job(rules, seed, backward=Backward(rounded, _WITHIN_TRICKS, _MAX_POSITIONS))
