import pickle
from collections import Counter

import pytest

from cardlab import InputError, beggar
from cardlab.beggar.commands import sample
from cardlab.beggar.dealer import numbered_deal
from cardlab.beggar.game import replay
from cardlab.results.result import rows_of


@pytest.mark.parametrize("options", [{}, {"players": 3, "pile": "reversed"}, {"deck": "20,4"}])
def test_a_sample_adds_up_to_the_simulation(options):
    table = beggar.sample(25_000, seed=4, max_cards=900, **options).columns()
    simulation = beggar.simulate(25_000, seed=4, max_cards=900, **options)
    assert table["number"] == list(range(25_000))
    for key in ("cards", "tricks"):
        lengths = zip(table[key], table["winner"], strict=True)
        assert Counter(n for n, winner in lengths if winner) == getattr(simulation, key).counts
    assert table["winner"].count(1) / 25_000 == simulation.first_player_wins
    assert table["outcome"].count("loop") == simulation.loops
    assert table["outcome"].count("undecided") == simulation.undecided


def test_each_row_is_the_game_that_play_gives():
    result = beggar.sample(300, seed=2, deck="8,4", max_cards=50)
    games = [replay(numbered_deal(result.rules.deck, 2, number), 50) for number in range(300)]
    assert {game.outcome for game in games} == {"finished", "loop", "undecided"}
    assert list(result) == games
    assert result.to_json()["deals"] == [
        {"number": number, **game.to_json()} for number, game in enumerate(games)
    ]
    table = result.columns()
    assert table["cards"] == [game.cards for game in games]
    assert list(rows_of(result)) == [tuple(table), *zip(*table.values(), strict=True)]


def test_the_largest_sample_is_streamed():
    told = []
    result = beggar.sample(sample.MAX_SAMPLE_GAMES, progress=lambda done, _: told.append(done))
    rows = iter(rows_of(result))
    assert [next(rows)[0] for _ in range(15_000)][-1] == 14_998
    assert told == [10_000]
    assert "first 10" in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_limits():
    with pytest.raises(InputError, match="10,000,000"):
        beggar.sample(sample.MAX_SAMPLE_GAMES + 1)
    with pytest.raises(InputError, match="JSON holds at most 250,000"):
        beggar.sample(sample.MAX_SAMPLE_JSON_GAMES + 1).to_json()
