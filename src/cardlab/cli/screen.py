"""The terminal, in whatever colours and characters it has."""

import codecs
import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO, cast

from rich.console import Console
from rich.text import Text

from cardlab.display.report import Report
from cardlab.display.terminal import UNLIMITED_WIDTH, literal_console, printable, show_report
from cardlab.runs.progress import BestEffortStream

_PLAIN_SIGNS = {
    "♣": "c", "♦": "d", "♥": "h", "♠": "s", "±": "+/-", "×": "x", "█": "#", "░": ":", "─": "-",
    "│": "|", "→": "->", "…": "...", "—": "--", "–": "-", "·": ".", "≈": "~", "≥": ">=", "≤": "<=",
    **dict.fromkeys("╭╮╰╯", "+"),
}  # fmt: skip


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    signs = error.object[error.start : error.end]
    return "".join(_PLAIN_SIGNS.get(sign, "?") for sign in signs), error.end


class _RedirectedOutput:
    """Raises `BrokenPipeError` for a closed pipe, which Windows reports as an invalid argument."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> Any:
        return self._call(self._stream.write, text)

    def writelines(self, lines: Iterator[str]) -> None:
        self._call(self._stream.writelines, lines)

    def flush(self) -> None:
        self._call(self._stream.flush)

    def _call(self, method: Callable[..., Any], *arguments: object) -> Any:
        try:
            return method(*arguments)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def discard_output() -> None:
    """After a failed write, so that Python's last flush does not fail again."""
    _discard(sys.stdout)


def _discard(stream: TextIO) -> None:
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextlib.contextmanager
def prepared_streams() -> Iterator[None]:
    """Any encoding will do, a closed stream acts as an empty one, and standard error never fails.

    Messages and progress are not the work, so losing them must change no file and no exit status.
    """
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8"))
    codecs.register_error("cardlab", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cardlab")
    stdout, stderr = sys.stdout, sys.stderr
    try:
        with (
            contextlib.redirect_stdout(
                stdout if stdout.isatty() else cast(TextIO, _RedirectedOutput(stdout))
            ),
            contextlib.redirect_stderr(cast(TextIO, BestEffortStream(stderr))),
        ):
            yield
    finally:
        try:
            stderr.flush()
        except OSError:
            _discard(stderr)


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else UNLIMITED_WIDTH
    return literal_console(stream, width, coloured=not os.environ.get("NO_COLOR"))


def wants_progress() -> bool:
    return sys.stderr.isatty() and not os.environ.get("NO_COLOR")


def tell(label: str, message: str, style: str = "dim") -> None:
    """A line on standard error, such as `error: ...`."""
    console(stderr=True).print(Text.assemble((f"{label}: ", style), printable(message)))


def show(report: Report) -> None:
    show_report(report, console())


def show_document(text: str) -> None:
    """Markdown and LaTeX files are UTF-8, though Windows redirects output in its own code page."""
    if not sys.stdout.isatty() and hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="cardlab")
    print(text, end="")
