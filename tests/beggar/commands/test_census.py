from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from cardlab import InputError, Interrupted, beggar
from cardlab.beggar.commands import census as enumeration
from cardlab.beggar.game import replay
from cardlab.beggar.rules import dealt


@pytest.mark.parametrize(
    ("deck", "figures"), [("8,4", (495, 38, 108, 26)), ("14,2,2,2", (3_488_400, 16, 517, 83))]
)
def test_known_censuses(cli, deck, figures):
    shape = cli("beggar", "census", "--deck", deck, "--json").json
    most = shape["longest"][0]["cards"], shape["most_tricks"][0]["tricks"]
    assert (shape["games"], shape["loops"], *most) == figures
    assert len(shape["endless"]) == shape["loops"]
    assert "exact" in shape["cards"]["mean"]
    assert "seed" not in shape


def test_a_census_is_every_permutation_played_by_the_rules():
    games = [replay(str(dealt("".join(cards), 2))) for cards in set(permutations("----JJQK"))]
    result = beggar.census("4,2,1,1")
    assert result.cards.counts == Counter(game.cards for game in games if game.winner)
    assert result.first_player_wins == Fraction(sum(game.winner == 1 for game in games), len(games))


def test_a_census_resumes_from_its_ledger(tmp_path, monkeypatch):
    def press_ctrl_c(done, total):
        raise KeyboardInterrupt

    path = tmp_path / "census.db"
    monkeypatch.setattr(enumeration, "paced_size", lambda *_: 300)
    with pytest.raises(Interrupted):
        beggar.census("12,2,2", ledger=path, progress=press_ctrl_c)
    assert not beggar.ledger.show(path).complete
    assert beggar.census("12,2,2", ledger=path) == beggar.census("12,2,2")
    assert beggar.ledger.verify(path).holds
    with pytest.raises(InputError, match="holds a census, not a search"):
        beggar.search(path, games=10)


def test_a_long_census_says_how_long(caplog):
    def press_ctrl_c(done, total):
        raise KeyboardInterrupt

    with caplog.at_level("INFO", "cardlab"), pytest.raises(Interrupted):
        beggar.census("camicia", progress=press_ctrl_c)
    assert "193,584,473,082,000 deals to play, which should take about" in caplog.text


def test_a_hopeless_census_is_refused():
    with pytest.raises(InputError, match="653,534,134,886,878,245,000 deals"):
        beggar.census("standard")
