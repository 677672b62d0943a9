import math
import pickle
import random
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

from cardlab import Distribution, Estimate, InputError
from cardlab.results.distribution import histogram
from cardlab.results.estimate import chance_text, number_json, share

TEN_SIDES = Distribution.from_counts(dict.fromkeys(range(1, 11), 1), "pips", sampled=False)


def test_exact_answers_are_fractions():
    assert (TEN_SIDES.mean(), TEN_SIDES.var()) == (Fraction(11, 2), Fraction(33, 4))
    assert [TEN_SIDES.pmf(3), TEN_SIDES.cdf(3), TEN_SIDES.sf(3)] == [
        Fraction(n, 10) for n in (1, 3, 7)
    ]
    assert [TEN_SIDES.pmf(2.5), TEN_SIDES.cdf(-4), TEN_SIDES.sf(99), TEN_SIDES.sf(math.inf)] == [
        0
    ] * 4


def test_a_quantile_is_the_least_outcome_that_reaches_it():
    assert [TEN_SIDES.ppf(chance) for chance in (0, 0.1, 0.5, 0.9, 0.901, 1)] == [
        1,
        1,
        5,
        9,
        10,
        10,
    ]
    with pytest.raises(InputError):
        TEN_SIDES.ppf(1.5)


@given(st.lists(st.integers(0, 5000), min_size=2))
def test_a_sample_agrees_with_the_standard_library(values):
    sample = Distribution.from_counts(Counter(values))
    assert sample.mean() == pytest.approx(statistics.mean(values))
    assert sample.std() == pytest.approx(statistics.stdev(values))
    assert sample.median() == statistics.median_low(values)
    assert sum(sample.columns()["chance"]) == pytest.approx(1)
    assert sum(chance for _, chance in histogram(sample).bars) == pytest.approx(1)


@pytest.mark.parametrize("figure", [Distribution.mean, Distribution.std, lambda each: each.sf(3)])
def test_stated_errors_match_the_scatter_between_samples(figure):
    rng = random.Random(1)
    samples = [Counter(int(rng.expovariate(0.3)) for _ in range(400)) for _ in range(200)]
    estimates = [figure(Distribution.from_counts(sample)) for sample in samples]
    stated = statistics.mean(estimate.stderr for estimate in estimates)
    assert stated == pytest.approx(statistics.stdev(map(float, estimates)), rel=0.15)


def test_what_never_happened_still_has_an_error():
    assert share(0, 1000).stderr == pytest.approx(1e-3, rel=0.01)


def test_numbers_in_json_and_in_words():
    assert number_json(Fraction(197, 3315)) == {"value": 197 / 3315, "exact": "197/3315"}
    assert number_json(pickle.loads(pickle.dumps(Estimate(0.5, 0.01)))) == {
        "value": 0.5,
        "stderr": 0.01,
    }
    assert number_json(Fraction(1, 10**5000))["exact"] == "1/1" + "0" * 5000
    assert chance_text(0.9999999).startswith("99.99999")


def test_users_text_stays_text_in_a_notebook():
    html = Distribution.from_counts({1: 2}, "<script>")._repr_html_()
    assert "<script>" not in html
    assert "&lt;script&gt;" in html


def test_numpy_numbers_and_arrays_are_taken_as_by_scipy():
    die = Distribution.from_counts(dict.fromkeys(range(1, 7), 1), sampled=False)
    assert die.cdf(np.int64(1)) == die.pmf(np.float32(6)) == Fraction(1, 6)
    assert [die.pmf(k) for k in (math.inf, -math.inf, 2.5, 10**400)] == [0] * 4
    assert (die.cdf(math.inf), die.sf(-math.inf)) == (1, 1)
    assert die.sf(np.array([[0, 3], [6, 9]])).tolist() == [[1, 0.5], [0, 0]]
    assert die.ppf([0.5, np.float64(1)]).tolist() == [3, 6]
    assert die.pmf(outcome=2) == Fraction(1, 6)
    for bad in (math.nan, "3", None):
        with pytest.raises(InputError, match="takes a number"):
            die.cdf(bad)


@pytest.mark.parametrize("tail", [False, True])
def test_plots_on_one_axes_take_labels_styles_and_new_colours(tail):
    ax = Figure().add_subplot()
    for sides in range(2, 10):
        die = Distribution.from_counts(dict.fromkeys(range(sides), 1), sampled=False)
        die.plot(ax, tail=tail, label=f"${sides}$", lw=3)
    drawn = ax.lines if tail else ax.patches
    assert len({each.get_color() if tail else each.get_edgecolor() for each in drawn}) == 8
    assert {each.get_linewidth() for each in drawn} == {3}
    assert [text.get_text() for text in ax.get_legend().get_texts()][-1] == "$9$"


def test_a_vanishing_chance_is_not_given_false_digits():
    assert chance_text(5e-324) == chance_text(Fraction(1, 10**400)) == "under 10^-100"
    assert chance_text(0.0) == "0%"
