"""What the caller has said about the deals to be read."""

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from cardlab.beggar.decks import NAMED, USUAL, Deck
from cardlab.beggar.rules import (
    RULE_BOOK,
    RULES_OF_PLAY,
    STANDARD,
    Rules,
    RulesSource,
    unusual_rules,
)
from cardlab.core.values import choice

Dealt = Literal["blocks", "alternate", "face-down"]
DEALT: tuple[Dealt, ...] = get_args(Dealt)


@dataclass(frozen=True)
class Expected:
    """`given` names the rules that were set. A deal itself decides a deck or players not given."""

    rules: Rules = STANDARD
    given: frozenset[str] = frozenset()
    dealt: Dealt = "blocks"
    allows_unknown_cards: bool = False

    @classmethod
    def of(
        cls, rules: RulesSource, house_rules: Mapping[str, object], dealt: str = "blocks"
    ) -> Self:
        resolved = RULE_BOOK.resolve(rules, house_rules)
        named = {
            RULE_BOOK.rule_named(key) for key, value in house_rules.items() if value is not None
        }
        # A whole set of rules settles how to play, even where it is the standard way.
        settled = RULES_OF_PLAY if rules is not None else []
        given = frozenset({*named, *settled, *unusual_rules(resolved)})
        return cls(resolved, given, choice(dealt, "dealt", DEALT))

    @property
    def deck(self) -> Deck | None:
        return self.rules.deck if "deck" in self.given else None

    @property
    def players(self) -> int | None:
        return self.rules.players if "players" in self.given else None

    @property
    def usual_decks(self) -> Sequence[Deck]:
        """Those of which a run of cards is taken to be a deal, even with a slip in it."""
        return [self.deck] if self.deck else USUAL

    @property
    def whole_decks(self) -> Collection[Deck]:
        return [self.deck] if self.deck else NAMED.values()

    def is_whole_deck(self, deal: str) -> bool:
        return Deck.of(deal) in self.whole_decks

    def with_stated(self, stated: Mapping[str, str]) -> "Expected":
        """Add the rules that a link or a row states. Those that the caller gave come first."""
        return _with_stated(self, tuple(stated.items())) if stated else self

    def rules_for(self, deal: str) -> Rules:
        """The rules, with the deal's own deck and players."""
        return _rules_with(self.rules, Deck.of(deal), deal.count("/") + 1)


# Both are cached because every row of a long file asks the same.
@functools.lru_cache(maxsize=100)
def _with_stated(expected: Expected, stated: tuple[tuple[str, str], ...]) -> Expected:
    new = {name: value for name, value in stated if name not in expected.given}
    rules = RULE_BOOK.resolve(expected.rules, new)
    return replace(expected, rules=rules, given=expected.given | set(new))


@functools.lru_cache(maxsize=100)
def _rules_with(rules: Rules, deck: Deck, players: int) -> Rules:
    return replace(rules, deck=deck, players=players)
