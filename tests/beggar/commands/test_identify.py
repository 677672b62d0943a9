import itertools

import pytest

from cardlab import beggar
from cardlab.beggar.backward.meeting import leader_first
from cardlab.beggar.rules import Position, tricks_from


def test_nesslers_game_shares_its_ending_with_three_other_records():
    names = "anderson-2013", "nessler-2012-05-04", "nessler-2012", "mann-wu-2007"
    assert beggar.identify("nessler-2012").known == names


@pytest.mark.parametrize("entry", beggar.records().cycles, ids=lambda entry: entry.name)
def test_a_cycle_is_known_at_any_phase_and_from_either_seat(entry):
    tricks = list(itertools.islice(tricks_from(Position.of(entry.deal)), entry.game.tricks))
    for seat in 0, 1:
        phases = [trick.after for trick in tricks if trick.winner == seat]
        for position in phases[0], phases[-1]:
            assert beggar.identify(leader_first(position)).known == (entry.name,)


def test_a_cycle_that_differs_by_one_swap_is_not_in_the_catalogue():
    found = beggar.identify("----------J--------Q-K-KQA/--------J--KQ-KAQAAJ--J---")
    assert (found.outcome, found.known) == ("loop", ())


def test_an_undecided_game_matches_nothing():
    found = beggar.identify("nessler-2022", max_cards=8343)
    assert (found.outcome, found.known) == ("undecided", ())


def test_a_cycle_is_listed_with_its_period_as_in_the_records():
    for result in beggar.identify("long-shortest"), beggar.records():
        [row] = (line.split() for line in str(result).splitlines() if "long-shortest" in line)
        assert row[row.index("38") + 1] == "6"
        assert "Period cards" in str(result)
