import json
import pickle
import subprocess
import sys

import pytest

from cardlab import InputError, beggar
from cardlab.beggar.engines import choice, compiled, plain
from cardlab.beggar.job import Backward, Job
from cardlab.beggar.rules import Rules


def printed_by(program):
    return json.loads(subprocess.check_output([sys.executable, "-c", program]))


def test_a_small_job_loads_neither_numpy_nor_numba_and_gives_the_same_result():
    loaded, cards = printed_by(
        "import json, sys; from cardlab import beggar;"
        "cards = beggar.simulate(1000, seed=1).to_json()['cards'];"
        "print(json.dumps([sorted({'numpy', 'numba'} & set(sys.modules)), cards]))"
    )
    assert loaded == []
    assert dict(cards["counts"]) == compiled.play(Job(Rules(), 1), range(1000)).cards


def test_a_million_standard_games_need_neither_the_general_kernel_nor_the_dealer():
    loaded = printed_by(
        "from cardlab import beggar; beggar.simulate(1e6, seed=1);"
        "from cardlab.beggar.engines import deals, general;"
        "print([len(each.signatures) for each in (deals.shuffle, general._play_deals)])"
    )
    assert loaded == [0, 0]


def test_without_numba_odds_are_exact_for_few_completions_and_sampled_for_more():
    few, more, rows = printed_by(
        "import json, sys; sys.modules['numba'] = sys.modules['numpy'] = None;"
        "from cardlab import beggar;"
        "few = beggar.odds(deck='8,4', by='J'); more = beggar.odds(deck='14,2,2,2', games=300);"
        "print(json.dumps([few.to_json(), more.to_json(), beggar.sample(5, seed=1).columns()]))"
    )
    assert few["exact"]
    assert few["by"] == beggar.odds(deck="8,4", by="J").to_json()["by"]
    assert (more["exact"], more["games"]) == (False, 300)
    assert rows == beggar.sample(5, seed=1).columns()


@pytest.mark.parametrize("has_compiler", [True, False])
def test_the_work_can_be_sent_to_another_process(has_compiler, monkeypatch):
    monkeypatch.setattr(choice, "is_worth_compiling", lambda *_: has_compiler)
    job = Job(Rules(pile="reversed"), 3)
    work = pickle.loads(pickle.dumps(choice.choose_engine(job, 10**9)))
    assert work.func is (compiled.play if has_compiler else plain.play)
    assert work(range(20)) == plain.play(job, range(20))


def test_backward_play_takes_the_compiled_engine_and_the_standard_rules(monkeypatch):
    monkeypatch.setattr(choice, "is_worth_compiling", lambda *_: False)
    backward = Backward(100, 5, 100)
    assert choice.choose_engine(Job(Rules(), 1, backward=backward), 1).func is compiled.play
    with pytest.raises(InputError, match="needs Numba"):
        plain.play(Job(Rules(), 1, backward=backward), range(1))
    with pytest.raises(InputError, match="standard rules"):
        Job(Rules(pile="reversed"), 1, backward=backward)


def test_what_takes_seconds_depends_on_the_kernel_that_fits():
    assert choice.takes_seconds(Job(Rules(), None), 3 * 10**7)
    assert not choice.takes_seconds(Job(Rules(), None), 10**9)
    assert not choice.takes_seconds(Job(Rules(players=3), None), 3 * 10**7)
    largest = Job(Rules(deck="900,50,50"), None)
    assert choice.takes_seconds(largest, 1000)
    assert not choice.takes_seconds(largest, 100_000)
