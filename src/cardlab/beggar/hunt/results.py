"""What a search or a census has found."""

from dataclasses import dataclass
from functools import cached_property

from cardlab.beggar.catalogue import Entry, records
from cardlab.beggar.dealer import numbered_deal
from cardlab.beggar.decks import Deck
from cardlab.beggar.engines.tally import Find
from cardlab.beggar.game import games_table
from cardlab.beggar.hunt.stored import SeedRun, pooled
from cardlab.beggar.lengths import Lengths, game_of
from cardlab.beggar.tail import Tail
from cardlab.core.errors import listed
from cardlab.core.values import Json, counted, spoken_duration
from cardlab.display.report import Block, Facts
from cardlab.results.estimate import Estimate, number_json

_SEEDS_SHOWN = 4


@dataclass(frozen=True, repr=False)
class Hunt(Lengths):
    """A ledger's searches, pooled. The leaderboards include relatives; the distributions do not.

    `seconds` is the time that all its runs have taken.
    """

    seeds: tuple[int, ...]
    seconds: float

    @property
    def seed(self) -> int | None:
        """None if there are several."""
        return self.seeds[0] if len(self.seeds) == 1 else None

    def to_json(self) -> Json:
        tail, tally = self._tail, self._tally
        return super().to_json() | {
            "seeds": [str(seed) for seed in self.seeds],
            "seed": None if self.seed is None else str(self.seed),
            "seconds": self.seconds,
            "longest": [self._find_json(find) for find in tally.longest],
            "most_tricks": [self._find_json(find) for find in tally.most_tricks],
            "tail": tail
            and {
                "start": tail.start,
                "scale": number_json(tail.scale),
                "to_beat": [
                    {
                        "name": name,
                        "cards": cards,
                        "boost": tail.boost(cards),
                        "deals": number_json(deals),
                        "seconds": self._wait(deals),
                    }
                    for name, cards, deals in self._targets()
                ],
            },
        }

    def _find_json(self, find: Find) -> Json:
        dealt = numbered_deal(self._job.deck, *find.origin)
        origin = {"seed": str(find.seed), "number": str(find.number)}
        game = game_of(find, self.rules)
        return game.to_json() | origin | {"from": None if dealt == find.deal else dealt}

    @cached_property
    def _tail(self) -> Tail | None:
        backward = self._job.backward
        return Tail.fitted(self._tally, backward.over_cards if backward else 0)

    def _targets(self) -> list[tuple[str, int, Estimate | None]]:
        if not self._tail:
            return []
        lengths = [("best", game.cards) for game in self.longest[:1]]
        lengths += [("record", entry.game.cards) for entry in published(self._job.deck)[:1]]
        return [(name, cards, self._tail.deals_to_beat(cards)) for name, cards in lengths]

    def _wait(self, deals: float | None) -> float | None:
        return deals / self.games_per_second if deals and self.games_per_second else None

    def _title(self) -> str:
        return f"Beggar-my-neighbour search: {counted(self.games, 'game')}"

    def _facts(self) -> list[tuple[str, str]]:
        deck, *rest = super()._facts()
        seeds = [str(seed) for seed in self.seeds[:_SEEDS_SHOWN]]
        if len(self.seeds) > _SEEDS_SHOWN:
            seeds.append(f"{len(self.seeds) - _SEEDS_SHOWN:,} more")
        seed_fact = ("Seed" if len(seeds) == 1 else "Seeds", listed(seeds))
        return [deck, seed_fact, *rest, ("Time in all", spoken_duration(self.seconds))]

    def _game_tables(self) -> list[Block | None]:
        return [
            games_table(self.longest[:5], "Longest games, with relatives"),
            games_table(self.most_tricks[:1], "Most tricks"),
            Facts(self._outlook()) if self.longest else None,
        ]

    def _outlook(self) -> list[tuple[str, str]]:
        best = self.longest[0].cards
        facts = [("Best", f"{best:,} cards{standing(self._job.deck, best)}")]
        if not self._tail:
            return [*facts, ("Tail", "too few long games to fit")]
        facts.append(
            ("Tail", f"e times rarer every {self._tail.scale!r} cards past {self._tail.start:,}")
        )
        if (boost := self._tail.boost(best)) > 1:
            facts.append(
                ("Backward play", f"finds about {boost:.0f} times as many games this long")
            )
        for name, cards, deals in self._targets():
            text = "more deals than the deck has, so there may be no such game"
            if deals and deals < self._job.deck.deals:
                text = f"about {deals:.1e} deals (± {deals.stderr / deals:.0%})".replace("e+", "e")
                if wait := self._wait(deals):
                    text += f", {spoken_duration(wait)} at this speed"
            facts.append((f"To beat {cards:,}" + (" (record)" if name == "record" else ""), text))
        return facts


@dataclass(frozen=True, repr=False)
class Census(Lengths):
    """Exact for the whole deck when `complete`; until then, only for the deals played so far."""

    @property
    def deals(self) -> int:
        return self._job.deck.deals

    @property
    def complete(self) -> bool:
        return self.games == self.deals

    def to_json(self) -> Json:
        return super().to_json() | {"deals": self.deals, "complete": self.complete}

    def _title(self) -> str:
        if self.complete:
            return f"Beggar-my-neighbour census: all {counted(self.deals, 'deal')}"
        return (
            f"Unfinished census: the first {self.games:,} of {self.deals:,} deals, no fair sample"
        )

    def _game_tables(self) -> list[Block | None]:
        return [*super()._game_tables(), games_table(self.most_tricks[:1], "Most tricks")]


def summary(runs: list[SeedRun], games_per_second: float | None = None) -> Hunt | Census:
    """The speed defaults to the average over all that the runs have done."""
    job, tally = runs[0].job, pooled(runs)
    seconds = sum(run.row.seconds for run in runs)
    rate = games_per_second or (tally.games / seconds if seconds > 0 else None)
    if job.seed is None:
        return Census(job, tally, rate)
    return Hunt(job, tally, rate, tuple(run.job.seed or 0 for run in runs), seconds)


def published(deck: Deck) -> list[Entry]:
    """The catalogue's long games for a deck, longest first."""
    entries = [entry for entry in records().records if Deck.of(entry.deal) == deck]
    return sorted(entries, key=lambda entry: -entry.game.cards)


def standing(deck: Deck, cards: int) -> str:
    """', behind 11 published games', to follow a length."""
    entries = published(deck)
    ahead = sum(entry.game.cards >= cards for entry in entries)
    if not entries:
        return ""
    return (
        f", behind {ahead} of {len(entries)} records" if ahead else ", beyond every record listed"
    )
