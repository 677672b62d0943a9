"""The coach's advice, which is Kelly's, with its reason."""

from dataclasses import dataclass

from cardlab.acey.exact.offers import CountedHand, offer_of, with_best_pair_call
from cardlab.acey.money import bet_in_words
from cardlab.acey.players import KELLY
from cardlab.acey.view import View
from cardlab.core.playable import Move
from cardlab.core.values import Json


@dataclass(frozen=True)
class Hint:
    """The coach's `move`, which `Game.play` accepts, and the `odds` once two cards are up."""

    move: Move
    text: str
    reason: str = ""
    odds: CountedHand | None = None

    def to_json(self) -> Json:
        odds = self.odds.to_json() if self.odds else None
        return {"move": self.move, "text": self.text, "reason": self.reason, "odds": odds}


def hint_for(view: View) -> Hint:
    if view.stage == "deal":
        return Hint("deal", "Deal.")
    if view.hand is None:
        call = view.rules.best_ace_call
        return Hint(call, f"Call {call}.", "That is the better call if another ace follows.")
    hand = with_best_pair_call(view.hand, view.unseen)
    odds = CountedHand(view.cards, view.seen, hand, offer_of(hand, view.unseen))
    if view.stage == "pair":
        reason = "At least as many cards lie on that side as on the other."
        return Hint(str(hand.pair_call), f"Call {hand.pair_call}.", reason, odds)
    bet = KELLY.bet(view.rules, view.bankroll, hand.between, odds.offer, view.pot)
    return Hint(bet, bet_in_words(bet, view.rules.ante), _reason_for(bet, odds, view), odds)


def _reason_for(bet: int, odds: CountedHand, view: View) -> str:
    """Kelly's share is named only where it is the bet."""
    if not odds.ev:
        return "On average, a bet neither gains nor loses."
    cents = (
        f"{abs(float(100 * odds.ev)):.0f}¢" if abs(odds.ev) < 1 else f"${abs(float(odds.ev)):.2f}"
    )
    value = f"On average, each dollar staked {'gains' if odds.ev > 0 else 'loses'} {cents}."
    if not bet or view.rules.ante:
        return value
    wanted = odds.offer.kelly_dollars(view.bankroll)
    if wanted > bet:
        limit = "the size of the pot" if bet == view.pot else "the table's limit"
        return f"{value} Only {limit} holds the bet down."
    if wanted < bet:
        return f"{value} With so little money, the smallest bet is enough."
    return f"{value} Staking {float(odds.kelly):.0%} of the bankroll grows it fastest."
