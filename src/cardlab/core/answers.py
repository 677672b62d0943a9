"""Checking that a user's player always gives the same answer to the same question.

An exact solver asks about each position once, which is right only for such a player.
"""

import contextlib
import random
from collections.abc import Callable, Iterator
from typing import ParamSpec, TypeVar

Question = ParamSpec("Question")
Answer = TypeVar("Answer")

CHANGED_ANSWER_NOTE = (
    "This player gave different answers to the same question, so these figures are simulated."
)

# Questions are asked again a batch at a time, in another order. That also finds a player who
# remembers the question before. The first batch is repeated most, since a small game has no other.
_BATCH = 200
_REPEATS_OF_THE_FIRST_BATCH = 32


class ChangedAnswerError(Exception):
    """A player gave two answers to one question, so it must be simulated."""


@contextlib.contextmanager
def fixed_answers(ask: Callable[Question, Answer]) -> Iterator[Callable[Question, Answer]]:
    """Yield `ask` with the check added. It or the block's end may raise `ChangedAnswerError`."""
    batch: list[tuple[Callable[[], Answer], Answer]] = []
    order, repeats = random.Random(0), _REPEATS_OF_THE_FIRST_BATCH

    def ask_again() -> None:
        nonlocal repeats
        for _ in range(repeats):
            order.shuffle(batch)
            if any(question() != answer for question, answer in batch):
                raise ChangedAnswerError
        batch.clear()
        repeats = 1

    def checked(*arguments: Question.args, **keywords: Question.kwargs) -> Answer:
        answer = ask(*arguments, **keywords)
        batch.append((lambda: ask(*arguments, **keywords), answer))
        if len(batch) == _BATCH:
            ask_again()
        return answer

    yield checked
    ask_again()
