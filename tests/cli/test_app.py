"""What holds for every command."""

import os
import shlex
import subprocess
import sys

import pytest
import typer

import cardlab
from cardlab.cli.app import app


def commands(command=None, words=()):
    command = command or typer.main.get_command(app)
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
def test_unquoted_seen_cards_are_not_taken_for_the_table(cli, game):
    outcome = cli(game, "advise", "3d", "--seen", "Kh", "10c")
    assert outcome.status == 2
    assert "Put quotes" in outcome.err


def test_control_characters_from_a_file_never_reach_the_terminal(cli, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('name = "\\u001b[2J[bold]ours"\n')
    printed = cli("bus", "odds", "--rules", path).out
    assert "?[2J[bold]ours" in printed
