"""Whole commands' CPU time and peak memory as their jobs grow. It needs Linux.

Usage: python benchmarks/footprint.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from cardlab.beggar.dealer import numbered_deal
from cardlab.beggar.decks import NAMED

COMMANDS = [
    "beggar play nessler-2022",
    "bus odds",
    "bus advise 3d 9s",
    "beggar check 10000.txt",
    "beggar check 100000.txt",
    "beggar simulate --games 1e7",
    "beggar simulate --games 1e8",
    "beggar simulate --games 1e7 --players 4",
    "acey plan --deals 300",
]
# Large enough to compile the kernels that those commands use.
WARM_UPS = [
    "beggar check 10000.txt",
    "beggar simulate --games 3e6",
    "beggar simulate --games 1e5 --players 4",
    "acey plan --deals 300",
]


def measure(command, folder):
    words = [sys.executable, "-m", "cardlab", *command.split()]
    process = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    return f"{usage.ru_utime + usage.ru_stime:6.2f} s {usage.ru_maxrss / 1000:5.0f} MB  {command}"


def main():
    with tempfile.TemporaryDirectory() as folder:
        for count in (10_000, 100_000):
            with Path(folder, f"{count}.txt").open("w") as file:
                file.writelines(f"{numbered_deal(NAMED['standard'], 1, n)}\n" for n in range(count))
        for warm_up in WARM_UPS:
            measure(warm_up, folder)
        for command in COMMANDS:
            print(measure(command, folder))


if __name__ == "__main__":
    main()
