"""Betting systems: the five that are built in, and users' own functions."""

from collections.abc import Callable
from dataclasses import dataclass

from cardlab.acey.money import dollars, read_dollars
from cardlab.acey.offers import Offer, OnOffer
from cardlab.acey.rules import Rules
from cardlab.core.errors import InputError
from cardlab.core.values import Count, Json, choice

SYSTEMS = ("kelly", "half-kelly", "flat", "bold", "always")


@dataclass(frozen=True)
class Situation(OnOffer):
    """What a betting function is told. It returns whole dollars, from 0 to `largest_bet`."""

    bankroll: int
    goal: int | None
    largest_bet: int
    # Ranks between the two cards; None for a pair.
    between: int | None
    offer: Offer
    # Counting this deal. None in `outlook`, whose chain has no clock.
    deals_left: int | None = None


BettingFunction = Callable[[Situation], int]


@dataclass(frozen=True)
class System:
    """One of `SYSTEMS`, or else a user's `function` under its own name."""

    name: str
    stake: int | None = None
    function: BettingFunction | None = None

    def bet(
        self,
        rules: Rules,
        bankroll: int,
        between: int | None,
        offer: Offer,
        deals_left: int | None = None,
    ) -> int:
        """A legal bet, or with an ante a legal raise; 0 passes."""
        largest = rules.largest_bet(bankroll, offer.worst) if offer.takes_bets else 0
        if not largest:
            return 0
        if self.function:
            situation = Situation(bankroll, rules.goal, largest, between, offer, deals_left)
            return self._checked(self.function(situation), rules, largest)
        if offer.edge <= 0 and self.name != "always":
            return 0
        return rules.ante or min(max(1, self._wanted(rules.goal, bankroll, offer)), largest)

    def _wanted(self, goal: int | None, bankroll: int, offer: Offer) -> int:
        match self.name:
            case "kelly":
                return offer.kelly_dollars(bankroll)
            case "half-kelly":
                return offer.kelly_dollars(bankroll) // 2
            case "bold":
                return bankroll if goal is None else -((bankroll - goal) // offer.payout)
        return self.stake or 1

    def _checked(self, returned: object, rules: Rules, largest: int) -> int:
        bet = read_dollars(returned, f"The bet returned by {self.name}", 0, largest)
        if rules.ante and bet not in (0, rules.ante):
            raise InputError(f"{self.name} must return 0, or {rules.ante} to raise, not {bet}.")
        return bet

    def to_json(self) -> Json:
        return {"player": self.name, "stake": self.stake}

    def __str__(self) -> str:
        return self.name if self.stake is None else f"{self.name} {dollars(self.stake)}"


KELLY = System("kelly")


def read_system(player: str | BettingFunction, stake: Count | None, rules: Rules) -> System:
    if callable(player):
        system = System(getattr(player, "__name__", "your function"), function=player)
    else:
        system = System(choice(player, "player", SYSTEMS))
    if system == System("flat") and not rules.ante:
        return System("flat", read_dollars(1 if stake is None else stake, "stake"))
    if stake is None:
        return system
    if rules.ante:
        raise InputError(f"Under {rules.name} the ante fixes the stake, so it cannot be set.")
    raise InputError(f"A stake is for the player 'flat'; {system} chooses its own bets.")
