"""One game, move by move, with no display: the terminal and the browser both play this."""

import dataclasses
from collections import Counter, deque
from dataclasses import dataclass
from typing import Literal

from cardlab.acey.dealer import Dealer
from cardlab.acey.events import (
    Called,
    Ended,
    Event,
    Passed,
    Redealt,
    Settled,
    Shuffled,
    Turned,
    card_json,
)
from cardlab.acey.exact import HandOdds
from cardlab.acey.money import read_bet, read_raise
from cardlab.acey.offers import offer_of, unseen_counts, with_best_pair_call
from cardlab.acey.rules import (
    ACE_CALLS,
    PAIR_CALLS,
    AceCall,
    Ending,
    Hand,
    Outcome,
    RulesSource,
    read_open_rules,
)
from cardlab.acey.systems import KELLY, System
from cardlab.acey.taunts import taunt
from cardlab.acey.wording import bet_in_words
from cardlab.core.cards import ACE, Card
from cardlab.core.errors import InputError, quoted
from cardlab.core.values import Count, Json, choice
from cardlab.runs.seeds import read_seed

MAX_HISTORY = 2000

# What the game is waiting for.
Stage = Literal["deal", "ace", "pair", "bet", "raise", "over"]

_MOVES: dict[Stage, tuple[str, ...]] = {
    "deal": ("deal",),
    "ace": ACE_CALLS,
    "pair": PAIR_CALLS,
    "bet": ("bet", "pass"),
    "raise": ("raise", "stand"),
    "over": (),
}
_SHORT_CALLS = {
    ("ace", "l"): "low",
    ("ace", "h"): "high",
    ("pair", "l"): "lower",
    ("pair", "h"): "higher",
    ("pair", "low"): "lower",
    ("pair", "high"): "higher",
}


@dataclass(frozen=True)
class Hint:
    """The coach's `move`, which `Game.play` accepts, and the odds once two cards are up."""

    move: str | int
    text: str
    odds: HandOdds | None = None

    def to_json(self) -> Json:
        odds = self.odds.to_json() if self.odds else None
        return {"move": self.move, "text": self.text, "odds": odds}


class Game:
    """`play` makes a move and returns what happened. An illegal move changes nothing.

    Game `number` of a seed has the cards of that game in `simulate`.
    """

    def __init__(
        self,
        rules: RulesSource = None,
        *,
        seed: Count | None = None,
        number: int = 0,
        **flags: object,
    ) -> None:
        self.rules = read_open_rules(rules, flags)
        self.seed = read_seed(seed)
        self.bankroll = self.rules.bankroll
        self.stage: Stage = "over" if self.ending else "deal"
        # Face up now; a settled deal stays on the table until the next.
        self.cards: list[Card] = []
        self.deals = 0
        self.moves_made = 0
        # The bankroll at the start and after each deal, as far back as `MAX_HISTORY` reaches.
        self.history = deque([self.bankroll], maxlen=MAX_HISTORY)
        self._dealer = Dealer(self.rules.decks, self.seed, number)
        self._hand: Hand | None = None
        self._ace_call: AceCall | None = None
        self._passes: Counter[bool] = Counter()

    @property
    def ending(self) -> Ending | None:
        return self.rules.ending(self.bankroll)

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves. For "bet", play the amount."""
        return _MOVES[self.stage]

    @property
    def largest_bet(self) -> int:
        """The most that may be bet or raised on the cards face up."""
        if self._hand is None or not self._hand.takes_bets:
            return 0
        return self.rules.largest_bet(self.bankroll, self._hand.worst)

    @property
    def cards_left(self) -> int | None:
        """In a shoe; otherwise every deal has a full deck."""
        return self._dealer.left if self.rules.shuffle == "empty" else None

    def play(self, move: str | int) -> tuple[Event, ...]:
        """Make one of `moves`, or a bet as it was typed: 25, "$25", "all" or "half"."""
        match self.stage:
            case "deal":
                if move != "deal":
                    raise InputError(f"The only move now is 'deal', not {quoted(move)}.")
                events = self._deal()
            case "ace":
                self._ace_call = choice(self._spelt_out(move), "The call", ACE_CALLS)
                events = [Called(self._ace_call), *self._deal_second()]
            case "pair":
                call = choice(self._spelt_out(move), "The call", PAIR_CALLS)
                self._hand = dataclasses.replace(self._open_hand, pair_call=call)
                events = [Called(call), *self._invite_bet()]
            case "bet":
                events = self._settle(read_bet(move, self.largest_bet))
            case "raise":
                events = self._settle(read_raise(move, self.rules.ante))
            case "over":
                raise InputError("This game is over.")
        self.moves_made += 1
        return tuple(events)

    def odds(self) -> HandOdds | None:
        """The true odds on the two cards awaiting a move, counting every card seen."""
        if self._hand is None:
            return None
        dealt = self._dealer.dealt
        counts = unseen_counts(self.rules, (card.rank for card in dealt))
        hand = with_best_pair_call(self._hand, counts)
        return HandOdds(tuple(self.cards), tuple(dealt[:-2]), hand, offer_of(hand, counts))

    def system_move(self, system: System, deals_left: int | None = None) -> str | int:
        """The move that a betting system makes now."""
        odds = self.odds()
        if odds is None:
            return self.rules.best_ace_call if self.stage == "ace" else "deal"
        if self.stage == "pair":
            return str(odds.hand.pair_call)
        return system.bet(self.rules, self.bankroll, odds.hand.between, odds.offer, deals_left)

    def coach(self) -> Hint | None:
        """Kelly's move, or None when there is nothing to decide."""
        if self.stage in ("deal", "over"):
            return None
        move = self.system_move(KELLY)
        if isinstance(move, int):
            text = bet_in_words(move, self.rules.ante)
        elif self.stage == "ace":
            text = f"Call {move}. From a full deck, that is the better call if an ace follows."
        else:
            text = f"Call {move}."
        return Hint(move, text, self.odds())

    def to_json(self) -> Json:
        """What the player can see. The seed stays out, since it foretells the cards."""
        return {
            "rules": self.rules.to_json(),
            "stage": self.stage,
            "moves": list(self.moves),
            "moves_made": self.moves_made,
            "cards": [card_json(card) for card in self.cards],
            "ace_call": self._ace_call,
            "pair_call": self._hand.pair_call if self._hand else None,
            "cards_left": self.cards_left,
            "bankroll": self.bankroll,
            "largest_bet": self.largest_bet,
            "deals": self.deals,
            "history": list(self.history),
            "ending": self.ending,
        }

    @property
    def _open_hand(self) -> Hand:
        assert self._hand is not None
        return self._hand

    def _spelt_out(self, call: object) -> object:
        typed = call.strip().lower() if isinstance(call, str) else ""
        return _SHORT_CALLS.get((self.stage, typed), call)

    def _turn(self) -> Turned:
        self.cards.append(self._dealer.draw())
        return Turned(self.cards[-1])

    def _deal(self) -> list[Event]:
        events: list[Event] = []
        if self.rules.shuffle == "deal":
            self._dealer.shuffle()
        elif self._dealer.left < 3:
            self._dealer.shuffle()
            events.append(Shuffled())
        self.cards, self._ace_call = [], None
        events.append(self._turn())
        if self.rules.ace == "call" and self.cards[0].rank == ACE:
            self.stage = "ace"
            return events
        return events + self._deal_second()

    def _deal_second(self) -> list[Event]:
        turned = self._turn()
        first, second = self.cards
        hand = Hand(self.rules, first.rank, second.rank, self._ace_call)
        if hand.is_redealt:
            return [turned, Redealt(first, second), *self._deal()]
        self._hand = hand
        if hand.is_called_pair and (self.largest_bet or self.rules.ante):
            self.stage = "pair"
            return [turned]
        return [turned, *self._invite_bet()]

    def _invite_bet(self) -> list[Event]:
        if not self.largest_bet:
            return self._settle(0)
        self.stage = "raise" if self.rules.ante else "bet"
        return []

    def _settle(self, bet: int) -> list[Event]:
        stake = self.rules.ante + bet
        events = self._turn_third(stake) if stake else [self._pass()]
        self._hand = None
        self.deals += 1
        self.history.append(self.bankroll)
        self.stage = "deal"
        if ending := self.ending:
            self.stage = "over"
            events.append(Ended(ending, self.bankroll, self.deals))
        return events

    def _turn_third(self, stake: int) -> list[Event]:
        hand = self._open_hand
        events: list[Event] = []
        outcome: Outcome = "push"
        if not hand.pushes_at_once:
            events.append(self._turn())
            outcome = hand.outcome(self.cards[2].rank)
        change = stake * hand.stakes_won(outcome)
        self.bankroll += change
        return [*events, Settled(outcome, stake, change, self.bankroll)]

    def _pass(self) -> Event:
        odds = self.odds()
        if odds is None or not self.largest_bet:
            return Passed(None)
        favourable = odds.offer.edge > 0
        self._passes[favourable] += 1
        return Passed(taunt(favourable, self.seed + self._passes[favourable]))
