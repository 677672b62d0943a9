"""`narrate`: one card of a game, told as a short post."""

import hashlib
from dataclasses import dataclass, replace

from cardlab.beggar.decks import DeckLike
from cardlab.beggar.loops import Loop
from cardlab.beggar.notation.deal import DealLike, read_checked_deal
from cardlab.beggar.replay.clock import Moment, turn_by_clock
from cardlab.beggar.replay.frames import Frame, describe, frame_at, lap_of, player
from cardlab.core.errors import InputError
from cardlab.core.values import Count, Json, whole_number
from cardlab.display.report import Facts, Report
from cardlab.results.result import Result

MAX_TURN = 10**30
DEFAULT_DEAL = "casella-2024"

# Enough of a pile to keep every post within Mastodon's usual 500 characters.
_PILE_SHOWN = 60


@dataclass(frozen=True)
class Narration(Result):
    """`url` is the post's address, once it is `posted` and if the server gave one."""

    deal: str
    turn: int
    text: str
    posted: bool = False
    url: str | None = None

    def to_json(self) -> Json:
        keys = ("deal", "turn", "text", "posted", "url")
        return {key: getattr(self, key) for key in keys}

    def _report(self) -> Report:
        title, *paragraphs = self.text.split("\n\n")
        posted = Facts([("Posted", self.url or "yes")]) if self.posted else None
        return Report(title, [*paragraphs, posted])


def narrate(
    deal: DealLike = DEFAULT_DEAL,
    *,
    turn: Count | None = None,
    since: Moment | None = None,
    every: float | str | None = None,
    mastodon: str | None = None,
    deck: DeckLike | None = None,
) -> Narration:
    """Tell the card laid at `turn`, or at the turn that the clock has reached `since` a date.

    `mastodon` is a server to post it to, with the token in MASTODON_ACCESS_TOKEN. A rate limit,
    or a server that is out of reach, raises `ConnectionError`.
    """
    number = _which_turn(turn, since, every)
    standard = read_checked_deal(deal, deck)
    narration = Narration(standard, number, _post(*frame_at(standard, number)))
    if mastodon is None:
        return narration
    from cardlab.beggar.replay.mastodon import Account

    key = hashlib.sha256(f"cardlab:{standard}:{number}".encode()).hexdigest()
    return replace(narration, posted=True, url=Account.at(mastodon).post(narration.text, key))


def _which_turn(turn: Count | None, since: Moment | None, every: float | str | None) -> int:
    if turn is not None and since is None and every is None:
        return whole_number(turn, "turn", 1, MAX_TURN)
    if turn is None and since is not None and every is not None:
        return turn_by_clock(since, every)
    raise InputError(
        "Give either a turn (--turn 35), or both a start and a pace "
        "(--since 2025-03-01 --every 3h)."
    )


def _post(frame: Frame, loop: Loop | None) -> str:
    heading = f"Turn {frame.turn:,}, trick {frame.trick:,}"
    if (lap := lap_of(frame.turn, loop)) > 1:
        heading += f", lap {lap:,} of the loop"
    pile = frame.pile if len(frame.pile) <= _PILE_SHOWN else f"...{frame.pile[-_PILE_SHOWN:]}"
    held = [f"{player(seat)} has {len(hand):,}" for seat, hand in enumerate(frame.hands_after)]
    return f"{heading}\n\n{describe(frame)}\n\nPile: {pile}\nCards: {', '.join(held)}"
