"""Which jobs the GPU engine takes. Only a job that asks for it loads anything."""

from cardlab.beggar.engines.vector.narrow import state as narrow
from cardlab.beggar.job import Job
from cardlab.beggar.rules import Rules
from cardlab.beggar.tally import Tally
from cardlab.core.errors import InputError, RuleError
from cardlab.runs.engines import Engine

# While one thread waits for a device, the others play its earlier games backwards.
_THREADS_A_DEVICE = 4


def engine_for(job: Job, games: int) -> Engine[Job, Tally] | None:
    if not job.gpu:
        return None
    check_rules(job.rules)
    from cardlab.beggar.engines.gpu import tallying
    from cardlab.beggar.engines.gpu.devices import devices

    found = devices().all
    return Engine(
        "GPU",
        tallying.play,
        smallest_chunk=max(device.games_at_once for device in found) // 2,
        threads=_THREADS_A_DEVICE * len(found),
        devices=tuple(device.name for device in found),
    )


def check_rules(rules: Rules) -> None:
    rules.require_standard_play("The GPU engine")
    if rules.players != 2:
        raise RuleError(
            f"The GPU engine needs two players, not <players> {rules.players}.", "players"
        )
    if not narrow.fits(rules):
        raise InputError(
            f"The GPU engine cannot play the deck {rules.deck}. It takes up to {narrow.MOST_CARDS} "
            f"cards, of which {narrow.FEWEST_COURT_CARDS} to {narrow.MOST_COURT_CARDS} have a "
            f"penalty, of at most {narrow.HIGHEST_PENALTY}. Leave out --gpu for this deck."
        )
