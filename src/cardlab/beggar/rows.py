"""Cards as the kernels hold them: rows of penalties, a deal's first hand first."""

import numpy as np
from numpy.typing import NDArray

from cardlab.beggar.decks import CARDS
from cardlab.beggar.rules import dealt

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]

# Each penalty's character, by whose order ties between deals are broken.
ASCII = np.array(list(CARDS.encode()), np.int64)

_LETTERS = bytes.maketrans(bytes(range(len(CARDS))), CARDS.encode())
_PENALTIES = bytes.maketrans(CARDS.encode(), bytes(range(len(CARDS))))


def penalties(text: str) -> Bytes:
    return np.frombuffer(bytearray(text, "ascii").translate(_PENALTIES, b"/"), np.uint8)


def letters(row: Bytes) -> str:
    return row.tobytes().translate(_LETTERS).decode()


def deal_text(row: Bytes, players: int = 2) -> str:
    return str(dealt(letters(row), players))
