"""Which engine plays a job."""

from cardlab.bus.engines import plain
from cardlab.bus.engines.job import Job
from cardlab.bus.engines.tally import Tally
from cardlab.runs.engines import Engine, is_worth_compiling

# What the plain engine takes for a typical ride, and for a game of one attempt.
_RIDE_SECONDS, _ATTEMPT_SECONDS = 4e-4, 8e-5


def choose_engine(job: Job, games: int) -> Engine[Job, Tally]:
    plain_seconds = games * (_ATTEMPT_SECONDS if job.rules.payouts else _RIDE_SECONDS)
    if job.built_in and is_worth_compiling(plain_seconds):
        from cardlab.bus.engines import compiled

        return Engine("compiled", compiled.play, smallest_chunk=1 << 15, largest_chunk=1 << 15)
    return Engine("plain", plain.play, smallest_chunk=50, threads=0)
