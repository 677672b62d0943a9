import math
import pickle

import pytest
from matplotlib.figure import Figure

from cardlab import beggar
from cardlab.beggar.commands import odds
from cardlab.results.result import report_of


def cells(result, heading):
    table = report_of(result).blocks[0]
    return [row[table.headings.index(heading)] for row in table.rows]


def test_every_combination_is_the_odds_under_those_rules_with_one_seed():
    result = beggar.compare(pile=["played", "reversed"], players=[2, 3], games=2000)
    assert result.labels == [
        f"players {players}, pile {pile}" for pile in ("played", "reversed") for players in (2, 3)
    ]
    seed = result.results[0].seed
    assert result.results[3] == beggar.odds(games=2000, seed=seed, players=3, pile="reversed")
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_list_of_counts_is_one_deck_and_a_list_of_lists_is_several():
    assert len(beggar.compare(deck=[8, 4]).results) == 1
    result = beggar.compare(deck=[[8, 4], "camicia"], games=3000, seed=1)
    assert [each.exact for each in result.results] == [True, False]
    table = result.columns()
    assert (table["games"], table["loops"][0]) == ([495, 3000], beggar.census("8,4").loops)
    assert table["tail_scale"] == [None, result.results[1].tail.scale]
    assert table["cards_stderr"] == [None, result.results[1].cards.mean().stderr]


def test_one_deal_under_two_rules():
    played, turned = beggar.compare("casella-2024", pile=["played", "reversed"]).results
    assert (played.loops, played.cards) == (1, None)
    assert (turned.first_player_wins, turned.cards.mean(), turned.tricks.mean()) == (1, 141, 21)


def test_a_swept_number_is_plotted_against_the_mean():
    result = beggar.compare(deck="7,2,1", players=range(2, 6))
    result.plot(figure := Figure())
    across, up = figure.axes[0].lines[0].get_data()
    assert list(across) == [2, 3, 4, 5]
    assert list(up) == pytest.approx([each.cards.mean() for each in result.results])


def test_the_report_names_the_rules_that_every_row_shares():
    report = str(beggar.compare(deck="8,2", pile="reversed", players=[2, 3, 4, 5]))
    assert "Rules deck 8,2, pile reversed Played every deal" in " ".join(report.split())


def test_a_range_of_decks_is_a_map_of_their_endless_games():
    result = beggar.compare(deck="8..10,4")
    table = result.columns()
    assert (table["games"], table["loops"]) == ([495, 715, 1001], [38, 17, 0])
    assert (table["cycles"], table["exact"]) == ([4, 2, 0], [True] * 3)
    census = beggar.census("9,4")
    assert table["longest_cards"][1] == census.longest[0].cards
    assert table["longest_period_cards"][1:] == [
        max(game.loop.period.cards for game in census.endless),
        None,
    ]
    result.plot(figure := Figure())
    assert figure.axes[0].get_xlabel() == "Plain cards"
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[8, 38], [9, 17], [10, 0]]
    assert "decks n,4" in figure.get_suptitle()


def test_a_row_that_is_not_exact_gives_lower_bounds():
    result = beggar.compare(deck=["8,4", "standard"], games=500, seed=1)
    exact, sampled = (line for line in str(result).splitlines() if line.startswith("deck "))
    assert ("≥" in exact, "≥" in sampled, "500 sampled" in sampled) == (False, True, True)
    assert cells(result, "Endless") == ["38", "0 in sample"]


def test_an_undecided_game_may_be_endless():
    result = beggar.compare(deck="8,4", max_cards=20)
    assert result.columns()["exact"] == [False]
    assert cells(result, "Endless") == [f"≥ {result.results[0].loops}"]


def test_a_column_has_one_number_of_decimals():
    assert cells(beggar.compare(deck="4..5,4"), "Mean tricks") == ["3.60000", "4.07826"]


def test_the_line_of_periods_breaks_at_a_deck_with_no_cycle():
    beggar.compare(deck="5..8,4").plot(figure := Figure())
    periods = figure.axes[2].lines[0].get_ydata()
    assert [None if math.isnan(each) else each for each in periods] == [30, None, None, 70]
    assert "bars" not in figure.axes[2].get_ylabel()


def test_sampled_decks_are_plotted_as_means_whose_bars_are_explained():
    beggar.compare(deck="30..32,4,4,4,4", games=50, seed=1).plot(figure := Figure())
    assert figure.axes[0].get_ylabel() == "Mean cards\n(bars: ± 2 standard errors)"


def test_small_rows_are_compiled_if_the_whole_comparison_is_worth_it(monkeypatch):
    names, choose = [], odds.choose_engine

    def noting_the_choice(job, games):
        names.append(choose(job, games).name)
        return choose(job, 1)

    monkeypatch.setattr(odds, "choose_engine", noting_the_choice)
    beggar.compare(deck="4..5,4")
    assert names == ["plain"] * 2
    beggar.compare(deck=["4,4", "18,4", "19,4"], max_cards=1)
    assert names[2:] == ["compiled"] * 3


def test_a_way_of_dealing_with_no_deal_is_warned_of_once(cli):
    outcome = cli("beggar", "compare", "--deck", "3..4,2", "--dealt", "alternate")
    assert outcome.err.count("--dealt has no effect") == 1
