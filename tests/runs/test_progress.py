import errno
import io
import sys
from types import SimpleNamespace

import pytest

from cardlab.runs import progress
from cardlab.runs.progress import status_bar, watching


class Terminal(io.StringIO):
    def isatty(self):
        return True


class ClosedTerminal(Terminal):
    def write(self, text):
        raise OSError(errno.EIO, "Input/output error")


class ClosedPipe(Terminal):
    def flush(self):
        raise BrokenPipeError


@pytest.fixture(autouse=True)
def no_delays(monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_REDRAW_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")


def test_a_terminal_shows_the_bar(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with watching(True, "Counting") as tell:
        tell(1, 4)
        tell(3, 4)
    assert all(text in terminal.getvalue() for text in ("Counting", "25%", "75%"))


@pytest.mark.parametrize("stream", [ClosedTerminal(), ClosedPipe(), None])
def test_a_bar_that_cannot_be_drawn_disturbs_nothing(monkeypatch, stream):
    monkeypatch.setattr(sys, "stderr", stream)
    with watching(True) as tell:
        tell(1, 2)
        tell(2, 2)
    assert sys.stderr is stream


def test_a_notebook_updates_one_output_and_needs_no_widgets(monkeypatch):
    outputs, shown = [], []

    def display(bundle, raw, display_id):
        outputs.append(bundle)
        return SimpleNamespace(update=lambda bundle, raw: shown.append(bundle["text/html"]))

    ipython = SimpleNamespace(
        get_ipython=lambda: SimpleNamespace(kernel=True), display=SimpleNamespace(display=display)
    )
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    with status_bar() as show:
        show("a < b", 0.5)
        show("Searching", None)
    assert len(outputs) == 1
    assert shown == [
        '<div>a &lt; b <progress value="0.500"></progress> 50%</div>',
        "<div>Searching <progress></progress></div>",
        "",
    ]
