import random

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from cardlab import InputError, bus
from cardlab.bus.rules import RULE_BOOK
from cardlab.core.rules import sentences

POINTS = {"unit": "point", "drinks": "1,2,3,4"}


@pytest.mark.parametrize(
    ("typed", "one", "two"),
    [
        ("point", "point", "points"),
        (" points ", "point", "points"),
        ("penalty", "penalty", "penalties"),
        ("miss", "miss", "misses"),
        ("push-ups", "push-up", "push-ups"),
        ("star  jump", "star jump", "star jumps"),
        ("life / lives", "life", "lives"),
        ("pe\u0301nalite\u0301", "pénalité", "pénalités"),
    ],
)
def test_a_unit_is_read_as_people_type_it(typed, one, two):
    rules = bus.Rules(unit=typed)
    assert (rules.in_units(1), rules.in_units(2)) == (f"1 {one}", f"2 {two}")
    assert bus.Rules(unit=rules.unit) == rules


@pytest.mark.parametrize(
    "typed", ["", "=1+1", "<b>", "$x$", "a/b/c", "x" * 41, 5, "cards", "penalties"]
)
def test_what_is_no_unit_is_refused(typed):
    with pytest.raises(InputError, match=r"^unit "):
        bus.Rules(unit=typed)


def test_no_report_plot_or_event_says_drink_under_another_unit(cli):
    game = bus.start(seed=3, **POINTS)
    words = [*sentences(game.rules), *RULE_BOOK.labels.values()]
    words += [f"{rule.label} {rule.help}" for rule in RULE_BOOK.rules.values()]
    while game.moves:
        words += [event.text for event in game.play(game.moves[0])]
    words += [str(game.summary()), str(bus.chart(**POINTS)), str(bus.advise("3d", **POINTS))]
    words.append(cli("bus", "play", "--unit", "point", "--seed", 3, typed="r\nh\ni\nr\n").out)
    for result in (
        bus.odds(explain=True, **POINTS),
        bus.simulate(20, seed=1, **POINTS),
        bus.compare(unit="point", drinks="1,1,1,1..3"),
        bus.compare(ties=["lose", "win"], **POINTS),
    ):
        result.plot(figure := Figure())
        drawn = " ".join(text.get_text() for text in figure.findobj(Text))
        assert "points" in drawn.lower()
        words += [str(result), drawn]
    assert "drink" not in " ".join(words).lower()


def test_a_unit_changes_no_key_and_no_figure():
    drinks, points = bus.odds().to_json(), bus.odds(unit="point").to_json()
    assert points == drinks | {"rules": drinks["rules"] | {"unit": "point"}}


@pytest.mark.parametrize("shuffle", ["empty", "card"])
@pytest.mark.parametrize("ties", ["lose", "win", "higher-inside"])
def test_a_seed_turns_the_same_cards_whatever_is_guessed(shuffle, ties):
    rides = []
    for lots in map(random.Random, range(12)):
        game, cards = bus.start(seed=5, shuffle=shuffle, ties=ties), []
        while game.moves:
            cards += [event.card for event in game.play(lots.choice(game.moves)) if event.card]
        rides.append(cards)
    longest = max(rides, key=len)
    assert len(longest) > 52
    assert all(cards == longest[: len(cards)] for cards in rides)
