"""Runs the examples in the README and the manual.

A `pycon` block is a doctest. In a `console` block each `$ cardlab ...` is run and must print
what follows it, where `...` stands for anything. A `toml` or `text` block whose first line is
`# NAME.EXT` is saved under that name first. An `sh` block is too slow or too interactive to run,
so only its commands and flags are checked.
"""

import doctest
import importlib
import inspect
import re
import shlex
from pathlib import Path

import pytest

from cardlab.cli.app import command_line

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def check_flags(words):
    command = command_line()
    while words and hasattr(command, "commands") and not words[0].startswith("-"):
        command = command.commands[words.pop(0)]
    known = {"--help", *(flag for param in command.params for flag in param.opts)}
    assert {word for word in words if re.fullmatch(r"--[a-z][a-z-]+", word)} <= known


@pytest.mark.parametrize(
    "page",
    # The page on bots trains one.
    [pytest.param(page, marks=[pytest.mark.slow] * (page.name == "bots.md")) for page in PAGES],
    ids=lambda page: page.name,
)
def test_examples(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")
    names = {}
    for language, text in blocks(page):
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            complaints = []
            runner = doctest.DocTestRunner(optionflags=LOOSELY)
            runner.run(test, out=complaints.append, clear_globs=False)
            assert not complaints, "".join(complaints)
            names = test.globs
        elif language == "console":
            for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                program, *arguments = shlex.split(line, comments=True)
                assert program == "cardlab"
                outcome = cli(*arguments)
                printed = re.sub(r"note: Compiling.*\n", "", outcome.err) + outcome.out
                assert outcome.status != 2 or expected.startswith("error"), printed
                matches = doctest.OutputChecker().check_output(expected, printed, LOOSELY)
                assert matches or not expected.strip(), f"$ {line}\n{printed}"
        elif language == "sh":
            for line in re.findall(r"\bcardlab ([a-z-].*)", re.sub(r"#.*", "", text)):
                check_flags(shlex.split(line.rstrip("\\")))
        elif name := re.match(r"# ([\w-]+\.\w+)\n", text):
            Path(name[1]).write_text(text, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / target if target else page).read_text("utf-8").lower()
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_paste_into_zsh(page):
    """It takes a comment for arguments, and stops at a pattern that matches no file."""
    for language, text in blocks(page):
        lines = {"sh": text.splitlines(), "console": re.findall(r"^\$ (.*)", text, re.MULTILINE)}
        for line in lines.get(language, []):
            unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "", line)
            assert not re.search(r"[#?*\[(!]|\$\d|\s=", unquoted), line


def public_functions():
    for name in ("", ".beggar", ".beggar.ledger", ".bus", ".acey"):
        module = importlib.import_module(f"cardlab{name}")
        for public in module.__all__:
            if inspect.isfunction(function := getattr(module, public)):
                yield pytest.param(function, id=f"{module.__name__}.{public}")


@pytest.mark.parametrize("function", list(public_functions()))
def test_help_gives_the_arguments_the_result_and_an_example(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = inspect.getdoc(function)
    for argument in inspect.signature(function).parameters:
        assert re.search(rf"^    \**{argument}: \S", text, re.MULTILINE), argument
    assert "\nReturns:\n" in text
    example = doctest.DocTestParser().get_doctest(text, {}, function.__name__, None, 0)
    assert example.examples
    complaints = []
    doctest.DocTestRunner(optionflags=LOOSELY).run(example, out=complaints.append)
    assert not complaints, "".join(complaints)
