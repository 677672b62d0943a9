"""Uses every command and page of an installed cardlab. The argument is its source folder."""

import contextlib
import io
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import cardlab
from cardlab.cli.app import command_line, main
from cardlab.site import pyodide

COMMANDS = """
beggar play casella-2024 --plot hands.png
beggar records --csv records.csv
beggar check records.csv
beggar simulate --games 1e5
beggar odds JJ??/? --games 100
beggar sample --games 10
beggar compare --deck 8,4 --deck 6,2
beggar search hunt.db --games 1e5
beggar ledger merge pool.db hunt.db
beggar ledger show pool.db
beggar ledger verify pool.db
beggar census --deck 8,4
beggar relatives casella-2024
beggar identify nessler-2012
beggar forge --deck 8,4
beggar watch casella-2024
beggar narrate --turn 1e15
bus odds
bus simulate --games 1e4
bus compare --player dumb --player observant
bus advise 3d 9s
bus chart
bus play
acey odds
acey plan --deals 5
acey advise 3 Q
acey outlook --goal 200
acey simulate --games 100
acey simulate --games 100 --rules pot
acey compare --player kelly --player bold --goal 200
acey play
bench --help
serve --help
site public --pyodide pyodide
""".strip().splitlines()


def command_names(command, name=""):
    if not hasattr(command, "commands"):
        return [name]
    return [
        n for word, sub in command.commands.items() for n in command_names(sub, f"{name}{word} ")
    ]


def use_commands():
    for name in command_names(command_line()):
        assert any(f"{line} ".startswith(name) for line in COMMANDS), f"{name}is never tried"
    sys.stdin = io.StringIO()
    # Empty files stand in for Pyodide, which the export only copies.
    Path("pyodide").mkdir()
    for name in pyodide.FILES:
        Path("pyodide", name).touch()
    # In one process, since with nowhere to keep them each process compiles the kernels anew.
    for line in COMMANDS:
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            status = main(line.split())
        assert (status, bool(out.getvalue())) == (0, True), f"{line}: {err.getvalue()}"
        if line.startswith("beggar simulate"):
            assert "Compiling" in err.getvalue()
            assert "NUMBA_CACHE_DIR" in err.getvalue()


def use_pages(source):
    program = Path(sys.executable).with_name("cardlab")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [program, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
            address = next(filter(None, found))[0]
            static = source / "web" / "static"
            assert b"<html" in direct.open(address).read()
            for file in filter(Path.is_file, static.rglob("*")):
                served = direct.open(f"{address}/static/{file.relative_to(static).as_posix()}")
                assert served.read() == file.read_bytes(), file
        finally:
            server.terminate()


if __name__ == "__main__":
    installed, source = Path(cardlab.__file__).parent, Path(sys.argv[1])
    assert installed.is_relative_to(sys.prefix)
    assert (installed / "py.typed").exists()
    assert not os.access(installed, os.W_OK)
    assert not os.access(Path.home(), os.W_OK)
    assert len(list(installed.rglob("*.wgsl"))) == len(list(source.rglob("*.wgsl"))) > 0
    use_commands()
    use_pages(source)
    site_files = source / "site" / "files"
    assert all(Path("public", f.relative_to(site_files)).exists() for f in site_files.rglob("*"))
    print("The installed wheel works.")
