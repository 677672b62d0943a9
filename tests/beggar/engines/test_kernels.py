"""The kernels against the plain rules, game by game."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import beggar
from cardlab.beggar.dealer import numbered_deal, ranked_deal
from cardlab.beggar.decks import CARDS, NAMED, Deck, read_deck
from cardlab.beggar.engines import general
from cardlab.beggar.engines.baseline import cards_played
from cardlab.beggar.engines.compiled import Table
from cardlab.beggar.engines.job import Job
from cardlab.beggar.engines.vector import kernel as vector
from cardlab.beggar.game import replay
from cardlab.beggar.rows import penalties
from cardlab.beggar.rules import Rules, dealt
from cardlab.runs.seeds import GAMMA, mixed


def by_rules(deal, max_cards=10**7):
    game = replay(deal, max_cards)
    return (game.cards, game.tricks, game.winner) if game.winner else game.outcome


def by_kernel(job, numbers, deals=None):
    rows = None if deals is None else np.array([penalties(deal) for deal in deals])
    batch = Table(job, len(numbers)).play(numbers, rows)
    unfinished = {general.LOOP: "loop", general.UNDECIDED: "undecided"}
    results = zip(batch.cards.tolist(), batch.tricks.tolist(), batch.winners.tolist(), strict=True)
    return [unfinished.get(result[2], result) for result in results]


@pytest.mark.parametrize(
    ("deck", "players"),
    [
        ("8,4", 2), ("7,2,2", 2), ("5,1,1,1,1", 2), ("0,3,2,1", 2), ("11,1,1", 2), ("4,7,1", 2),
        ("9,1", 2), ("4", 2), ("7,2,0,0,0,1", 2), ("7,3,1", 3), ("7,2,1", 4), ("8,3", 6),
    ],
)  # fmt: skip
def test_every_deal_of_a_small_deck(deck, players):
    deck = read_deck(deck)
    ranks = range(deck.deals)
    expected = [by_rules(ranked_deal(deck, rank, players)) for rank in ranks]
    assert by_kernel(Job(Rules(deck=deck, players=players), None), ranks) == expected


@pytest.mark.parametrize("deck", ["standard", "camicia", "48,4,4,4,4", "60,1,1,1", "21,10,0,0,6"])
def test_random_deals_on_the_vector_path(deck):
    deck, numbers = read_deck(deck), range(3, 1203)
    assert vector.fits(deck, 2)
    expected = [by_rules(numbered_deal(deck, 11, number)) for number in numbers]
    assert by_kernel(Job(Rules(deck=deck), 11), numbers) == expected


@given(
    st.lists(st.integers(0, 4), min_size=1, max_size=6),
    st.integers(6, 48),
    st.integers(2, 6) | st.just(2),
    st.integers(0, 10**18),
    st.sampled_from([30, 200, 10**5]),
)
def test_any_deck_players_and_limit(courts, plain, players, first, max_cards):
    deck, numbers = Deck.trimmed([plain, *courts]), range(first, first + 20)
    expected = [by_rules(numbered_deal(deck, 1, n, players), max_cards) for n in numbers]
    assert by_kernel(Job(Rules(deck=deck, players=players), 1, max_cards), numbers) == expected


def test_clumped_deals_that_strain_the_byte_layout():
    rng, deals = random.Random(1), []
    for _ in range(1500):
        cards = rng.sample("JQKA" * 4, 16)
        for run in rng.choice([[48], [31, 17], [16, 16, 16], [32, 15, 1]]):
            cards.insert(rng.randrange(len(cards) + 1), "-" * run)
        deals.append(str(dealt("".join(cards), 2)))
    assert by_kernel(Job(Rules(deck=Deck.of(deals[0])), None), range(1500), deals) == list(
        map(by_rules, deals)
    )


@pytest.mark.parametrize("name", ["nessler-2022", "n1k06-2026", "casella-2024", "long-shortest"])
def test_records_and_loops_at_the_very_limit(name):
    game = beggar.play(name)
    for limit in (game.cards - 1, game.cards, 10**7):
        job = Job(Rules(deck=Deck.of(game.deal)), None, max_cards=limit)
        assert by_kernel(job, range(1), [game.deal]) == [by_rules(game.deal, limit)]


@pytest.mark.parametrize("deck", NAMED.values(), ids=NAMED)
def test_the_vector_kernel_plays_nearly_all_by_itself_and_as_the_general_one(deck):
    games = 200_000
    table, no_deals = Table(Job(Rules(deck=deck), 4), games), np.zeros((0, deck.size), np.uint8)
    source = (table.deck, table.key, 0, no_deals)
    fast, slow = ([np.zeros(games, kind) for kind in (np.int32, np.int32, np.int8)] for _ in "ab")
    vector.play_in_lanes(vector.new_workspace(), *source, 10**7, *fast)
    general.play_the_rest(table.tables, *source, 2, 10**7, *slow)
    played = fast[2] != general.UNPLAYED
    assert played.mean() > 0.999
    assert all((one[played] == other[played]).all() for one, other in zip(fast, slow, strict=True))


def test_a_processor_without_wide_vectors_gets_the_same_results(tmp_path):
    program = (
        "from cardlab.beggar.engines.vector import lanes; from cardlab import beggar;"
        "print(lanes.INSTRUCTIONS, beggar.simulate(30_000, seed=2).to_json()['cards'])"
    )
    plainest = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | plainest, text=True
    )
    assert printed == f"portable vectors {beggar.simulate(30_000, seed=2).to_json()['cards']}\n"


def test_the_baseline_plays_the_same_game():
    deck, state, cards = [1 + court % 4 for court in range(16)] + [0] * 36, 1, 0
    for _ in range(200):
        for top in range(51, 0, -1):
            state += GAMMA
            other = (mixed(state) >> 16) * (top + 1) >> 48
            deck[top], deck[other] = deck[other], deck[top]
        cards += replay(str(dealt("".join(CARDS[card] for card in deck), 2))).cards
    assert cards_played(200) == cards
