"""Drawing the table that `watch` animates."""

from rich.console import Group
from rich.text import Text

from cardlab.beggar.decks import PLAIN
from cardlab.beggar.loops import Loop
from cardlab.beggar.replay.frames import Frame, describe, lap_of, player
from cardlab.beggar.replay.playback import Playback

_SEAT_COLOURS = (
    *("cyan", "yellow", "green", "magenta", "blue", "red"),
    *("dark_orange", "medium_purple1", "hot_pink", "grey62"),
)
_LABEL_WIDTH = len("> Player 10 1000  ")
_KEYS = "space pause   n next card   t next trick   + faster   - slower   q quit"


def drawn_table(playback: Playback, loop: Loop | None, width: int, has_keys: bool) -> Group:
    frame = playback.frame
    hands = frame.hands if frame else tuple(playback.deal.split("/"))
    to_play = 0 if frame is None else frame.taker if frame.follower is None else frame.follower
    story = Text(describe(frame) if frame else "Player 1 leads. The top of a hand is at its left.")
    lines = [
        _heading(playback, loop),
        Text(),
        *(_hand(seat, hand, seat == to_play, width) for seat, hand in enumerate(hands)),
        Text(),
        *_pile(frame, width),
        Text(),
    ]
    for line in lines:
        line.truncate(width)
    keys = [Text(), Text(_KEYS, "dim")] if has_keys and not playback.is_over else []
    return Group(*lines, story, *keys)


def _heading(playback: Playback, loop: Loop | None) -> Text:
    frame = playback.frame
    place = f"Card {frame.turn:,}, trick {frame.trick:,}" if frame else "The deal"
    if frame and (lap := lap_of(frame.turn, loop)):
        place += f", lap {lap:,} of an endless loop"
    pace = "paused" if playback.paused else f"speed {playback.speed:g}"
    return Text.assemble((place, "bold"), ("" if playback.is_over else f"   {pace}", "dim"))


def _hand(seat: int, hand: str, to_play: bool, width: int) -> Text:
    colour, room = _SEAT_COLOURS[seat], max(width - _LABEL_WIDTH, 4)
    shown = hand if len(hand) <= room else f"{hand[: room - 3]}..."
    cards = [(card, colour if card == PLAIN else f"bold {colour}") for card in shown]
    label = f"{'>' if to_play else ' '} {player(seat):<9}"
    return Text.assemble((label, colour), f" {len(hand):>4}  ", *cards)


def _pile(frame: Frame | None, width: int) -> list[Text]:
    """Cards fanned from the left, each in the colour of whoever laid it; the last lies on top."""
    rows = [Text("  ") for _ in range(5)]
    laid = list(zip(frame.pile, frame.seats, strict=True)) if frame else []
    laid = laid[-max(1, (width - 7) // 2) :]
    for count, (card, seat) in enumerate(laid, 1):
        face = " " if card == PLAIN else card
        drawing = ["╭─────╮", f"│{face}    │", "│     │", f"│    {face}│", "╰─────╯"]
        for row, part in zip(rows, drawing, strict=True):
            row.append(part if count == len(laid) else part[:2], _SEAT_COLOURS[seat])
    return rows
