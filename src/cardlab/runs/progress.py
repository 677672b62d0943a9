"""The `progress` argument of long calls: nothing, a bar, or the caller's own function.

A bar that cannot be drawn never disturbs the work.
"""

import contextlib
import html
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, TextIO

# Called now and then with the work done and the work in all.
Listener = Callable[[int, int], None]
Progress = bool | Listener
# Takes some text, and the share of the work that is done or None.
ShowStatus = Callable[[str, float | None], None]

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.25


class BestEffortStream:
    """A text stream that drops what it cannot write: to a closed pipe or terminal, a full disk."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with contextlib.suppress(OSError, ValueError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextlib.contextmanager
def watching(progress: Progress, label: str = "Playing") -> Iterator[Listener]:
    if callable(progress):
        yield progress
    elif progress:
        with status_bar() as show:
            yield lambda done, total: show(label, done / max(total, 1))
    else:
        yield lambda done, total: None


@contextlib.contextmanager
def status_bar() -> Iterator[ShowStatus]:
    """Work that ends quickly never shows a bar."""
    bar: _NotebookBar | _TerminalBar | None = None
    due = time.monotonic() + _QUIET_SECONDS

    def show(text: str, share: float | None) -> None:
        nonlocal bar, due
        if time.monotonic() >= due:
            due = time.monotonic() + _REDRAW_SECONDS
            with contextlib.suppress(Exception):
                bar = bar or (_NotebookBar() if _is_in_notebook() else _TerminalBar())
                bar.draw(text, share)

    try:
        yield show
    finally:
        if bar:
            with contextlib.suppress(Exception):
                bar.erase()


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _TerminalBar:
    def __init__(self) -> None:
        from rich import progress as bars
        from rich.console import Console

        stream: Any = BestEffortStream(sys.stderr)
        self._bar = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeRemainingColumn(),
            console=Console(file=stream),
            transient=True,
            auto_refresh=False,  # which would need a thread
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("", total=None)

    def draw(self, text: str, share: float | None) -> None:
        total = None if share is None else 1
        self._bar.update(self._task, description=text, total=total, completed=share)
        self._bar.start()
        self._bar.refresh()

    def erase(self) -> None:
        self._bar.stop()


class _NotebookBar:
    """An output that is updated in place, which every notebook can do without ipywidgets."""

    def __init__(self) -> None:
        display = sys.modules["IPython"].display.display
        self._output = display({"text/plain": ""}, raw=True, display_id=True)

    def draw(self, text: str, share: float | None) -> None:
        value, percent = ("", "") if share is None else (f' value="{share:.3f}"', f" {share:.0%}")
        lines = html.escape(text).replace("\n", "<br>")
        page = f"<div>{lines} <progress{value}></progress>{percent}</div>"
        self._output.update({"text/html": page, "text/plain": text + percent}, raw=True)

    def erase(self) -> None:
        self._output.update({"text/html": "", "text/plain": ""}, raw=True)
