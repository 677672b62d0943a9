import re

import pytest
from matplotlib.figure import Figure

from cardlab import InputError, acey
from cardlab.acey.commands import compare as compare_module
from cardlab.acey.players import PLAYERS

SMALL = {"bankroll": 10, "goal": 30, "deals": 20}


def test_by_default_every_player_gets_an_outlook():
    comparison = acey.compare(stake=3, **SMALL)
    assert comparison.labels == list(PLAYERS)
    assert comparison.results[0] == acey.outlook("kelly", **SMALL)
    assert comparison.results[2] == acey.outlook("flat", stake=3, **SMALL)


def test_what_has_no_outlook_is_simulated():
    deck, shoe = acey.compare(rules=["deck", "shoe"], seed=4, **SMALL).results
    assert deck == acey.outlook(rules="deck", **SMALL)
    assert shoe == acey.simulate(rules="shoe", seed=4, **SMALL)
    [mine] = acey.compare(lambda situation: 0, deals=2).results
    assert mine.bankroll.counts == {100: 1000}


@pytest.mark.parametrize(
    ("rules", "deals"),
    [(["deck", "bank"], None), (["deck", "shoe"], 10_000), (["deck", "pot"], 100)],
)
def test_every_row_has_the_same_limit_on_deals(rules, deals, monkeypatch):
    monkeypatch.setattr(compare_module, "DEFAULT_GAMES", 20)
    comparison = acey.compare("flat", rules, bankroll=10, goal=30)
    assert [row.deals for row in comparison.results] == comparison.columns()["deals"] == [deals] * 2


def test_an_ante_adds_the_house_edge_and_certain_ruin_has_no_false_digits():
    comparison = acey.compare(rules="red-dog", decks=[1, 8], bankroll=5, goal=2000)
    rows = [line.split()[-3:] for line in str(comparison).splitlines() if line.startswith("decks")]
    assert rows == [["100%", "3.155%", "2.672%"], ["100%", "2.751%", "2.335%"]]
    assert comparison.to_json()["results"][0]["house_edge"]["exact"] == "523/16575"
    assert "house_edge" not in acey.compare("kelly", **SMALL).columns()


def test_a_shoes_house_edge_is_sampled(monkeypatch):
    monkeypatch.setattr(compare_module, "_MOST_COMPILED_DEALS", 5_000_000)
    table = acey.compare(rules="red-dog", shuffle="empty", decks=[1, 100], games=2, seed=1, deals=2)
    (one, many), (_, error) = (table.columns()[key] for key in ("house_edge", "house_edge_stderr"))
    # Counting is worth much in one deck, and little in a hundred.
    assert one < acey.odds(rules="red-dog").house_edge - 0.02
    assert many == pytest.approx(acey.odds(rules="red-dog", decks=100).house_edge, abs=4 * error)
    assert acey.odds(rules="red-dog", shuffle="empty").house_edge is None


def test_rules_are_swept_and_labelled_by_what_differs():
    comparison = acey.compare(["kelly", "bold"], decks=[1, 8], games=20, seed=1, **SMALL)
    assert comparison.labels == [
        "decks 1, kelly",
        "decks 1, bold",
        "decks 8, kelly",
        "decks 8, bold",
    ]
    last = acey.simulate(20, "bold", decks=8, seed=1, **SMALL)
    assert comparison.columns()["mean_bankroll"][-1] == last.bankroll.mean()


def test_a_line_up_at_a_pot_is_one_value():
    comparison = acey.compare([["kelly", "bold"], "bold, kelly", "flat"], "pot", seats=2, games=9)
    assert comparison.labels == ["kelly,bold", "bold,kelly", "flat"]
    assert [seat.player.name for seat in comparison.results[1].seats] == ["bold", "kelly"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": ["kelly", "bodl"]}, "Did you mean 'bold'"),
        ({"player": ["kelly", "bold"], "stake": 2}, "for the player 'flat'"),
        ({"player": ["kelly", "flat"], "stake": 0}, "stake must be from 1"),
        ({"player": ["kelly", "plan"]}, "so set deals"),
        ({"player": ["kelly", "plan"], "rules": "shoe", "deals": 5}, "shoe cannot be planned"),
        ({"deals": [5, 0]}, "deals must be from 1"),
        ({"bankroll": [5, 5000]}, "already at the goal"),
    ],
)
def test_a_mistake_is_refused_before_any_work(options, message):
    with pytest.raises(InputError, match=message):
        acey.compare(progress=lambda done, total: pytest.fail("work began"), **options)


def test_a_line_up_sets_the_seats_of_the_preset_unless_a_rule_does():
    two, three = acey.compare(["kelly,bold", "bold,flat,flat"], "pot", games=9, seed=1).results
    assert two == acey.simulate(9, "kelly,bold", rules="pot", seed=1)
    assert three.rules.seats == 3
    with pytest.raises(InputError, match="there are 4 seats"):
        acey.compare("kelly,bold", "pot", seats=4)


def test_by_default_each_player_at_a_pot_sits_against_kelly():
    labels = acey.compare(rules="pot", seats=iter([3]), games=2, deals=3).labels
    assert labels == [f"{name},kelly,kelly" for name in PLAYERS]


def test_against_the_bank_commas_part_the_players_to_compare():
    assert acey.compare("kelly, bold", games=2, **SMALL).labels == ["kelly", "bold"]


def test_an_instance_is_labelled_by_its_class_and_the_class_itself_is_refused():
    class Timid:
        def __call__(self, situation):
            return 0

    assert acey.compare([[Timid(), "bold"]], "pot", games=2, deals=3).labels == ["Timid,bold"]
    with pytest.raises(InputError, match=r"such as Timid\(\)"):
        acey.compare(Timid)


@pytest.mark.parametrize("command", [acey.compare, acey.simulate])
@pytest.mark.parametrize(("deals", "scale"), [(20, "linear"), (600, "symlog")])
def test_bankrolls_of_many_sizes_are_drawn_on_a_log_scale(command, deals, scale):
    figure = Figure()
    command(player="kelly", games=60, goal="none", deals=deals, seed=1).plot(figure)
    assert figure.axes[-1].get_xscale() == scale


def test_the_plan_is_a_player_whose_chance_nobody_beats():
    comparison = acey.compare(["Plan", "kelly", "bold"], **SMALL)
    best, *others = comparison.results
    assert best == acey.plan(20, bankroll=10, goal=30)
    assert all(best.chance > other.chance for other in others)
    assert comparison.columns()["player"] == ["plan", "kelly", "bold"]
    comparison.plot(Figure())
    [played] = acey.compare("plan", games=300, seed=1, **SMALL).results
    assert played.player.name == "plan"
    assert played.chance == pytest.approx(best.chance, abs=3 * played.chance.stderr)


def test_a_player_that_every_row_shares_is_named():
    comparison = acey.compare(decks=[1, 2], **SMALL)
    assert re.search(r"Player +kelly", str(comparison))
    assert comparison.columns()["player"] == ["kelly", "kelly"]
    assert acey.compare(bankroll=10, goal=30, deals="1..2").labels == ["deals 1", "deals 2"]


def test_long_games_get_a_smaller_default_sample(monkeypatch):
    monkeypatch.setattr(compare_module, "_MOST_COMPILED_DEALS", 10_000)
    comparison = acey.compare(["flat", "bold"], "shoe", deals=200, seed=1)
    for result in comparison.results:
        assert 2500 < result.games * result.length.mean() < 25_000
    assert comparison.columns()["games"] == [result.games for result in comparison.results]


@pytest.mark.parametrize(
    ("options", "unused"),
    [
        ({"third_card": ["bet", "always"]}, ["third_card"]),
        ({"third_card": ["bet", "always"], "rules": "shoe", "games": 2, "seed": 1}, []),
        ({"third_card": "always", "order": "low-first"}, []),
        ({"rules": ["bank", "basic"]}, []),
        ({"order": ["dealt", "low-first"], "games": 2}, ["order"]),
        ({"seed": 1}, ["seed"]),
        ({"post": 2, "match": ["lose", "win"]}, []),
        ({"pair_payout": [5, 20]}, ["pair_payout"]),
    ],
)
def test_a_setting_that_changes_no_row_is_named(options, unused, caplog):
    acey.compare("kelly", **options, **SMALL)
    assert [message.split(" has no effect")[0] for message in caplog.messages] == unused
