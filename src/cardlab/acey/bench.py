"""Acey Ducey's part of `cardlab bench`."""

from cardlab.acey.planner import plan
from cardlab.runs.timing import Workload


def workload() -> Workload:
    plan(1, bankroll=1, goal=2)  # compiles the kernel before any clock starts
    return Workload("acey-plan", "Acey Ducey: the 300-deal plan", _chances_in_billionths)


def _chances_in_billionths() -> list[int]:
    return [round(chance * 10**9) for chance in plan(300).chances]
