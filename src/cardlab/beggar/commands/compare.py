"""`compare`: the odds under several sets of rules, side by side."""

import functools
from collections.abc import Mapping, Sequence

from cardlab.beggar.commands.odds import Odds, odds, read_position
from cardlab.beggar.lengths import table_text
from cardlab.beggar.loops import DEFAULT_MAX_CARDS
from cardlab.beggar.notation.deal import DealLike
from cardlab.beggar.rules import RULE_BOOK, Rules, RulesSource
from cardlab.core.values import Count, counted
from cardlab.results import comparison
from cardlab.results.comparison import Measure, compared
from cardlab.results.distribution import Distribution
from cardlab.results.estimate import chance_text
from cardlab.results.sweep import sweep
from cardlab.runs.progress import Progress
from cardlab.runs.seeds import read_seed


class Comparison(comparison.Comparison[Odds]):
    """`results` has the `Odds` under each set of rules, and `labels` says what tells them apart."""

    title = "Beggar-my-neighbour: comparison"

    def _measures(self, result: Odds) -> Sequence[Measure]:
        cards, tricks, tail = result.cards, result.tricks, result.tail
        return [
            Measure("cards", "Mean cards", cards.mean() if cards else None, plotted=True),
            Measure("tricks", "Mean tricks", tricks.mean() if tricks else None),
            Measure(
                "first_player_wins",
                "Player 1 wins",
                result.first_player_wins,
                chance_text,
                plotted=True,
            ),
            Measure("tail_scale", "Tail scale", tail.scale if tail else None),
            Measure("loops", "Endless", result.loops, _count_text),
            # A column with no text is only in the CSV.
            Measure(
                "undecided", "Undecided", result.undecided, lambda n: _count_text(n) if n else ""
            ),
            Measure("games", "Games", result.games, lambda _: ""),
        ]

    def _distributions(self, result: Odds) -> Sequence[Distribution | None]:
        return [result.cards]

    def _facts(self, result: Odds) -> Sequence[tuple[str, str]]:
        facts = [("Deck", table_text(result.rules))]
        if result.deal:
            facts.append(("Deal", result.deal))
        if result.seed is not None:
            facts += [("Sampled", counted(result.games, "game")), ("Seed", str(result.seed))]
        elif result.exact:
            facts.append(("Exact", "a mean or a chance with no ± is from every deal"))
        else:
            facts.append(("Unfinished", "the last row is no fair sample"))
        if result.tail:
            facts.append(("Tail scale", "games that many cards longer are e times rarer"))
        return facts


def compare(
    deal: DealLike | None = None,
    *,
    games: Count | None = None,
    dealt: str = "blocks",
    max_cards: Count = DEFAULT_MAX_CARDS,
    seed: Count | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    rules: RulesSource | Sequence[RulesSource] = None,
    **house_rules: object,
) -> Comparison:
    """`odds` for every combination of the rules given. Ctrl-C raises `Interrupted`.

    Args:
        deal: As for `odds`. By default no card is known.
        games: How many to sample for each result that is not exact.
        dealt: How a deal written as one run is shared out: "blocks" or "alternate".
        max_cards: A game that has neither ended nor repeated by then is undecided.
        seed: The seed of every sample, so that rules with one deck meet the same shuffles.
        threads: By default, one for each core. They never change the result.
        progress: True for a bar, or a function to call with each result's games done and in all.
        rules: A preset's name, a TOML file or a `Rules`, or a list of them.
        **house_rules: A value or a list for any rule, such as `players=[2, 3, 4]`. Decks are
            compared as a list of names or a list of lists.
    """

    def resolve(source: RulesSource, changes: Mapping[str, object]) -> Rules:
        return read_position(deal, source, changes, dealt)[1]

    cases = sweep(RULE_BOOK, rules, house_rules, resolve)
    answer = functools.partial(
        odds,
        deal,
        games=games,
        dealt=dealt,
        max_cards=max_cards,
        seed=read_seed(seed),
        threads=threads,
        progress=progress,
    )
    return compared(Comparison, cases, lambda case: answer(rules=case.rules))


def _count_text(count: object) -> str:
    return f"{count:,.0f}"
