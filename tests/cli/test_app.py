"""What holds for every command."""

import os
import shlex
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

import cardlab
from cardlab import __main__, beggar
from cardlab.cli.app import command_line


def commands(command=None, words=()):
    command = command or command_line()
    yield words
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, (*words, name))


def run(*arguments, python=(), **environment):
    command = [sys.executable, *python, "-m", "cardlab", *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, input=b"")


@pytest.mark.parametrize("words", list(commands()), ids=" ".join)
def test_every_help_has_an_example(cli, words):
    outcome = cli(*words, "--help")
    assert outcome.status == 0
    assert f"Example: {' '.join(['cardlab', *words])}" in outcome.out
    assert "<bool>" not in outcome.out


def test_version():
    assert run("--version").stdout.decode().split() == ["cardlab", cardlab.__version__]


@pytest.mark.parametrize(
    "command",
    ["--help", "beggar play nessler-2022", "bus odds", "bus advise 3d 9s", "acey odds A K"],
)
def test_quick_commands_load_nothing_heavy(command):
    outcome = run(*shlex.split(command), python=["-X", "importtime"])
    loaded = {line.split("|")[-1].strip() for line in outcome.stderr.decode().splitlines()}
    assert outcome.returncode == 0
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "matplotlib", "fastapi", "distributed"}


@pytest.mark.parametrize(
    "command", ["--help", "bus advise 3♦ 9s", "bus play --seed 1", "acey odds", "acey play"]
)
def test_a_terminal_that_knows_only_ascii(command):
    outcome = run(*command.split(), PYTHONIOENCODING="ascii")
    assert (outcome.returncode, outcome.stderr) == (0, b"")
    assert outcome.stdout.isascii()
    assert b"??" not in outcome.stdout
    assert b"\x1b" not in outcome.stdout


@pytest.mark.parametrize(
    ("line", "offered"),
    [("cardlab beggar sim", "simulate"), ("cardlab beggar play --dis", "--distinct")],
)
def test_shell_completion(line, offered):
    words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    assert run(_CARDLAB_COMPLETE="complete_bash", **words).stdout.decode().split() == [offered]


@pytest.mark.parametrize("game", ["bus", "acey"])
@pytest.mark.parametrize("words", ["3d --seen Kh 10c", "--ace high 3d --seen=Kh, 10c"])
def test_unquoted_seen_cards_are_not_taken_for_the_table(cli, game, words):
    outcome = cli(game, "advise", *words.split())
    assert outcome.status == 2
    assert "Put quotes" in outcome.err


def test_control_characters_from_a_file_never_reach_the_terminal(cli, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('name = "\\u001b[2J[bold]ours"\n')
    printed = cli("bus", "odds", "--rules", path).out
    assert "?[2J[bold]ours" in printed


@pytest.mark.skipif(sys.platform != "linux", reason="uses a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("beggar play nessler-2022 --tricks | true", 0),
        ("beggar watch nessler-2022 | true", 0),
        ("beggar check - <<< 'nessler-2022 99' | true", 1),
        ("bus odds > /dev/full", 2),
        ("bus odds --json > /dev/full", 2),
        ("beggar check - <&-", 2),
        ("bus play <&-", 0),
        ("bus odds --csv -", 2),
    ],
)
def test_awkward_streams(line, status):
    script = f"set -o pipefail; {shlex.quote(sys.executable)} -m cardlab {line}"
    outcome = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert outcome.returncode == status
    assert outcome.stderr.startswith("error: ") if status == 2 else not outcome.stderr


def test_ctrl_c_inside_llvm_is_put_off_and_not_lost():
    frame = SimpleNamespace(f_globals={"__name__": "llvmlite.binding.ffi"}, f_back=None)

    def interrupt_and_wait():
        __main__._interrupt(signal.SIGINT, frame)
        returned.append(True)
        for _ in range(600):
            time.sleep(0.1)

    returned, before = [], signal.signal(signal.SIGINT, __main__._interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            interrupt_and_wait()
    finally:
        signal.signal(signal.SIGINT, before)
    assert returned


@pytest.mark.parametrize(
    "call",
    [
        lambda: beggar.check(5),
        lambda: beggar.ledger.merge("pool.db", ["a.db", "b.db"]),
        lambda: beggar.simulate(10, deck=object()),
    ],
)
def test_arguments_of_the_wrong_kind_are_bad_input(call):
    with pytest.raises(cardlab.InputError):
        call()


def test_a_range_points_to_compare(cli):
    assert "'compare' takes a range" in cli("beggar", "census", "--deck", "4..8,4").err
    assert "'compare' takes a range" in cli("bus", "odds", "--decks", "1..3").err
    assert "'compare' takes" not in cli("beggar", "compare", "--players", "2..3..4").err
