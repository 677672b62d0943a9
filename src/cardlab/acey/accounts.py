"""The players' money, apart from the cards: whose turn it is, who pays whom, and when it ends."""

from collections.abc import Callable
from typing import Literal

from cardlab.acey.rules import Rules
from cardlab.core.values import Count, whole_number

Outcome = Literal["goal", "ruin", "limit", "too-few-players", "pot-won"]

MAX_DEALS = 1_000_000
DEFAULT_POT_DEALS = 100


class Accounts:
    """One player against the bank, for at most `limit` deals."""

    def __init__(self, rules: Rules, limit: int | None) -> None:
        self.rules, self.limit = rules, limit
        self.bankrolls = [rules.bankroll] * (rules.seats or 1)
        self.pot: int | None = None
        # Whose turn it is, counted from 0.
        self.seat = 0
        self.deals = 0
        self.outcome: Outcome | None = rules.outcome(rules.bankroll)

    def settle(self, change: int) -> None:
        """End a deal in which the player whose turn it is won `change` dollars."""
        self.deals += 1
        if change:
            self.bankrolls[0] += change
            self.outcome = self.rules.outcome(self.bankrolls[0])
        if self.deals == self.limit:
            self.outcome = self.outcome or "limit"


class PotAccounts(Accounts):
    """Several players against a pot. `draw_below` draws lots for its odd dollars at the end."""

    pot: int

    def __init__(self, rules: Rules, limit: int | None, draw_below: Callable[[int], int]) -> None:
        super().__init__(rules, limit)
        self._draw_below = draw_below
        self.pot = self.largest_pot = 0
        self.outcome = None
        # What each seat put in after the latest deal, and took out at the end; or nothing.
        self.antes: tuple[int, ...] = ()
        self.shares: tuple[int, ...] = ()
        # The seats that had no money before the pot was shared.
        self.broke: list[int] = []
        self._open_turn(0)

    def settle(self, change: int) -> None:
        self.deals += 1
        self.bankrolls[self.seat] += change
        self.pot -= change
        self.largest_pot = max(self.largest_pot, self.pot)
        self.antes = ()
        if self.rules.goal is not None and self.bankrolls[self.seat] >= self.rules.goal:
            self._share_pot("goal")
        elif not self.pot and self.rules.ends_with_the_pot:
            self._share_pot("pot-won")
        elif self.deals == self.limit:
            self._share_pot("limit")
        else:
            self._open_turn(self.seat + 1)

    def _open_turn(self, seat: int) -> None:
        """Give the turn to `seat`, or to the next that has money."""
        if not self.pot:
            self._collect_antes()
        seats = len(self.bankrolls)
        if seats - self.bankrolls.count(0) < 2:
            self._share_pot("too-few-players")
            return
        while not self.bankrolls[seat % seats]:
            seat += 1
        self.seat = seat % seats

    def _collect_antes(self) -> None:
        """Whoever has less than the ante pays what they have."""
        self.antes = tuple(min(held, self.rules.pot_ante) for held in self.bankrolls)
        for seat, ante in enumerate(self.antes):
            self.bankrolls[seat] -= ante
        self.pot = sum(self.antes)
        self.largest_pot = max(self.largest_pot, self.pot)

    def _share_pot(self, outcome: Outcome) -> None:
        """The odd dollars go round from a seat drawn by lot, so that they favour no seat."""
        seats = len(self.bankrolls)
        self.broke = [seat for seat, held in enumerate(self.bankrolls) if not held]
        each, odd = divmod(self.pot, seats)
        lucky = self._draw_below(seats)
        self.shares = tuple(each + ((seat - lucky) % seats < odd) for seat in range(seats))
        for seat, share in enumerate(self.shares):
            self.bankrolls[seat] += share
        self.pot, self.outcome = 0, outcome


def open_accounts(rules: Rules, limit: int | None, draw_below: Callable[[int], int]) -> Accounts:
    return PotAccounts(rules, limit, draw_below) if rules.seats else Accounts(rules, limit)


def read_limit(deals: Count | None, rules: Rules) -> int | None:
    """The deals in a game. By default only a pot has a limit."""
    if deals is None:
        return DEFAULT_POT_DEALS if rules.seats else None
    return whole_number(deals, "deals", 1, MAX_DEALS)
