import subprocess
import sys

import pytest


def run(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_thousand_games_need_no_compiler_and_a_million_get_one():
    script = """
import sys
from cardlab import acey
from cardlab.acey.engines.choice import choose_engine
from cardlab.acey.engines.job import Job
from cardlab.acey.players import KELLY
job = Job(acey.Rules(), (KELLY,), 10_000, 1)
for games in (1000, 10**6):
    print(choose_engine(job, games).name, "numba" in sys.modules)
"""
    assert run(script).split() == ["plain", "False", "compiled", "True"]


@pytest.mark.parametrize("solver", ["plan(5)", "outlook()", "advise('A K', deals=5)"])
def test_without_numpy_or_numba_only_the_solvers_refuse(solver):
    script = f"""
import sys
sys.modules.update(numpy=None, numba=None)
from cardlab import InputError, acey
acey.odds().to_json(), acey.advise("A K").to_json(), acey.start("pot").play("deal")
print(acey.simulate(9, rules="pot").games, acey.compare(deals=3).results[0].games)
try:
    acey.{solver}
except InputError as error:
    print(error)
"""
    counts, refusal = run(script).splitlines()
    assert counts == "9 1000"
    assert "needs Numba" in refusal
