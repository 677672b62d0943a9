"""Which engine plays a job."""

import dataclasses

from cardlab.acey.engines import plain
from cardlab.acey.engines.job import Job
from cardlab.acey.engines.tally import Tally
from cardlab.runs.engines import Engine, is_worth_compiling

_COMPILED = "cardlab.acey.engines.compiled"
# What the plain engine takes for a deal.
_DEAL_SECONDS, _SHOE_DEAL_SECONDS = 1.2e-6, 3e-6
_TRIAL_GAMES, _TRIAL_DEALS = 16, 20_000
_DEALS_PER_CHUNK, _PLAIN_DEALS_PER_CHUNK = 5_000_000, 200_000
_MOST_GAMES_PER_CHUNK = 50_000


def choose_engine(job: Job, games: int) -> Engine[Job, Tally]:
    """Both give the same tally. A user's function plays a game a chunk, so Ctrl-C loses little."""
    if job.has_functions:
        return Engine(plain.play, chunk_size=1, uses_threads=False)
    if _is_worth_compiling(job, games):
        from cardlab.acey.engines import compiled

        return Engine(compiled.play, _chunk_size(job, _DEALS_PER_CHUNK), uses_threads=True)
    return Engine(plain.play, _chunk_size(job, _PLAIN_DEALS_PER_CHUNK), uses_threads=False)


def _chunk_size(job: Job, deals: int) -> int:
    return max(1, min(_MOST_GAMES_PER_CHUNK, deals // job.deals))


def _is_worth_compiling(job: Job, games: int) -> bool:
    """Most games end long before their limit, so where that matters a few are tried."""
    seconds = games * (_SHOE_DEAL_SECONDS if job.rules.shuffle == "empty" else _DEAL_SECONDS)
    if is_worth_compiling(_COMPILED, seconds):
        return True
    return is_worth_compiling(_COMPILED, seconds * job.deals) and is_worth_compiling(
        _COMPILED, seconds * _typical_deals(job)
    )


def _typical_deals(job: Job) -> float:
    trial = dataclasses.replace(job, deals=min(job.deals, _TRIAL_DEALS))
    games = deals = 0
    while games < _TRIAL_GAMES and deals < _TRIAL_DEALS:
        [length] = plain.play(trial, range(games, games + 1)).lengths
        games, deals = games + 1, deals + (job.deals if length == trial.deals else length)
    return deals / games
