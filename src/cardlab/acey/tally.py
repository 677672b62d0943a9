"""Playing many games and counting how they end: compiled, or on the plain rules for a function."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardlab.acey.dealer import SEED_PURPOSE
from cardlab.acey.game import Game
from cardlab.acey.money import MAX_BANKROLL
from cardlab.acey.rules import Rules
from cardlab.acey.systems import System
from cardlab.runs.chunks import Run, run_chunks
from cardlab.runs.progress import Progress, watching

# The first games' bankrolls are kept for the plot, over their first deals.
PATHS = 20
PATH_DEALS = 10_000

_DEALS_PER_CHUNK = 5_000_000
_MOST_GAMES_PER_CHUNK = 5000


@dataclass(frozen=True)
class Tally:
    # Games by how they stopped: "goal", "ruin", "ceiling" or "limit".
    stops: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    paths: tuple[tuple[int, ...], ...] = ()

    def merge(self, other: "Tally") -> "Tally":
        lengths = self.lengths.copy()
        lengths.update(other.lengths)
        return Tally(self.stops + other.stops, lengths, self.paths + other.paths)


def _stop(rules: Rules, bankroll: int) -> str:
    return rules.ending(bankroll) or ("ceiling" if bankroll >= MAX_BANKROLL else "limit")


def run_compiled(
    rules: Rules,
    system: System,
    games: int,
    deals: int,
    seed: int,
    threads: int,
    progress: Progress,
) -> Run[Tally]:
    import numpy as np

    from cardlab.acey.kernel import play_games, settings_of, tables_of
    from cardlab.runs.streams import stream_key

    key = stream_key(seed, SEED_PURPOSE)
    settings, tables = settings_of(rules, system, deals), tables_of(rules)

    def work(chunk: range) -> Tally:
        ends = np.empty((len(chunk), 2), np.int64)
        kept = len(range(chunk.start, min(chunk.stop, PATHS)))
        paths = np.empty((kept, min(deals, PATH_DEALS)), np.int64)
        play_games(key, chunk.start, settings, tables, ends, paths)
        bankrolls, lengths = ends.T.tolist()
        return Tally(
            Counter(_stop(rules, bankroll) for bankroll in bankrolls),
            Counter(lengths),
            tuple((rules.bankroll, *paths[game, : lengths[game]].tolist()) for game in range(kept)),
        )

    size = max(1, min(_MOST_GAMES_PER_CHUNK, _DEALS_PER_CHUNK // deals))
    return run_chunks(work, games, size=size, threads=threads, progress=progress)


def run_plainly(
    rules: Rules, system: System, games: int, deals: int, seed: int, progress: Progress
) -> Run[Tally]:
    """On the caller's own thread, where Ctrl-C and a debugger can reach into a long game."""
    tally, played = Tally(), 0
    started = time.perf_counter()
    try:
        with watching(progress) as tell:
            for number in range(games):
                game = Game(rules, seed=seed, number=number)
                path = _play_out(game, system, deals)
                kept = (tuple(path),) if number < PATHS else ()
                ended = Tally(Counter([_stop(rules, game.bankroll)]), Counter([game.deals]), kept)
                tally, played = tally.merge(ended), number + 1
                tell(played, games)
    except KeyboardInterrupt:
        if not played:
            raise
    return Run(tally, played, time.perf_counter() - started, interrupted=played < games)


def _play_out(game: Game, system: System, deals: int) -> Sequence[int]:
    """Returns the start of the bankroll's path."""
    path = [game.bankroll]
    while game.stage != "over" and game.deals < deals and game.bankroll < MAX_BANKROLL:
        game.play(game.system_move(system, deals - game.deals))
        if len(path) == game.deals <= PATH_DEALS:
            path.append(game.bankroll)
    return path
