"""`play`: one deal, to its end or its first repeat."""

from cardlab.beggar.decks import DeckLike
from cardlab.beggar.game import Game, replay
from cardlab.beggar.loops import DEFAULT_MAX_CARDS, read_max_cards
from cardlab.beggar.notation.deal import DealLike, read_and_warn
from cardlab.beggar.rules import RulesSource
from cardlab.core.values import Count


def play(
    deal: DealLike,
    *,
    distinct: bool = False,
    tricks: bool = False,
    max_cards: Count = DEFAULT_MAX_CARDS,
    deck: DeckLike | None = None,
    players: Count | None = None,
    dealt: str = "blocks",
    rules: RulesSource = None,
    **house_rules: object,
) -> Game:
    """Play one deal to its end, or to its first repeat.

    Args:
        deal: The hands as text or as a list, a name from `records`, a share link, or a game.
        distinct: Tell every card apart when looking for a repeat.
        tricks: Fill in the game's `history`.
        max_cards: Call a longer game undecided.
        deck: The deck to expect. It also says what real cards cost.
        players: The number of hands, or among how many to share a deal written as one run.
        dealt: How one run is shared out: in `blocks`, or `alternate` for one card at a time.
        rules: A preset's name, a TOML file or a `Rules`.
        **house_rules: Changes to `rules`, such as `pile="reversed"`. See `Rules`.
    """
    limit = read_max_cards(max_cards)
    house_rules |= {"deck": deck, "players": players}
    standard, played_by = read_and_warn(deal, rules, house_rules, dealt)
    return replay(standard, limit, played_by, distinct=distinct, listed=tricks)
