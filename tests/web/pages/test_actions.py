"""The pages' pure functions, which Node tests without a browser: every *.test.js under tests/."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[2]


@pytest.mark.parametrize("script", sorted(TESTS.rglob("*.test.js")), ids=lambda path: path.name)
def test_under_node(script):
    node = shutil.which("node")
    if node is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("These tests need Node.js 18 or later on PATH (on Debian: apt install nodejs).")
    done = subprocess.run([node, script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
