"""`simulate`: how long random games last."""

from dataclasses import dataclass

from cardlab.beggar.decks import DeckLike, read_deck
from cardlab.beggar.engines.job import Job
from cardlab.beggar.lengths import Lengths
from cardlab.beggar.loops import DEFAULT_MAX_CARDS, read_max_cards
from cardlab.beggar.rules import Rules, read_players
from cardlab.core.values import Count, Json
from cardlab.runs.chunks import paced_size, read_games, read_threads, run_chunks
from cardlab.runs.progress import Progress
from cardlab.runs.seeds import read_seed


@dataclass(frozen=True, repr=False)
class Simulation(Lengths):
    seed: int

    def to_json(self) -> Json:
        return {"seed": str(self.seed), **super().to_json()}

    def _facts(self) -> list[tuple[str, str]]:
        deck, *rest = super()._facts()
        return [deck, ("Seed", str(self.seed)), *rest]


def simulate(
    games: Count = 1_000_000,
    *,
    deck: DeckLike = "standard",
    players: Count = 2,
    max_cards: Count = DEFAULT_MAX_CARDS,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress = False,
) -> Simulation:
    """Play deals 0 to `games` - 1 of a seed. Ctrl-C raises `Interrupted` with the part done."""
    total, workers, chosen = read_games(games), read_threads(threads), read_seed(seed)
    cards = read_deck(deck)
    job = Job(
        Rules(deck=cards, players=read_players(players, cards)), chosen, read_max_cards(max_cards)
    )
    size = min(paced_size(job, total), -(-total // workers))
    run = run_chunks(job, total, size=size, threads=workers, progress=progress)
    return run.deliver(Simulation(job, run.tally, run.games_per_second, chosen))
