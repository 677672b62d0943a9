"""`forge`: run the methods against the clock, and keep what they find."""

import contextlib
import time as clock
from collections.abc import Callable, Iterator

from cardlab.beggar.decks import DeckLike, read_deck
from cardlab.beggar.endless.finds import Forged, Stop
from cardlab.core.errors import Interrupted
from cardlab.core.values import Count, counted, duration
from cardlab.runs.progress import Progress, status_bar, watching
from cardlab.runs.seeds import read_seed

DEFAULT_TIME = "30s"


def forge(
    deck: DeckLike = "standard",
    *,
    time: float | str = DEFAULT_TIME,
    seed: Count | None = None,
    from_scratch: bool = False,
    progress: Progress = False,
) -> Forged:
    """Build two-player games that never end, and find the evenly split deals that reach them.

    `from_scratch` takes no pieces or cycles from the catalogue. The seed fixes the order of the
    finds, and `time` how far it gets; compiling is not counted. `progress` is told thousandths.
    """
    deck, seconds, seed = read_deck(deck), duration(time), read_seed(seed)
    from cardlab.beggar.endless.methods import steps
    from cardlab.beggar.endless.verify import Collection

    finds = Collection(deck)
    work = steps(deck, seed, from_scratch, finds)
    next(work)
    started = clock.monotonic()
    stopped: Stop = "time"
    try:
        with _shown(progress) as show:
            while (spent := (clock.monotonic() - started) / seconds) < 1:
                try:
                    share = max(spent, next(work))
                except StopIteration as end:
                    stopped = end.value
                    break
                cycles, deals = counted(len(finds.cycles), "cycle"), counted(finds.deals, "deal")
                show(f"{cycles}, {deals}", share)
    except KeyboardInterrupt:
        stopped = "interrupted"
    ordered = sorted(finds.cycles.values(), key=lambda c: (not c.deals, c.period.cards, c.position))
    forged = Forged(deck, seed, from_scratch, clock.monotonic() - started, stopped, tuple(ordered))
    if stopped == "interrupted":
        raise Interrupted(forged)
    return forged


@contextlib.contextmanager
def _shown(progress: Progress) -> Iterator[Callable[[str, float], None]]:
    if progress is True:
        with status_bar() as show:
            yield show
    else:
        with watching(progress) as tell:
            yield lambda _, share: tell(int(1000 * share), 1000)
