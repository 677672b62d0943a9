"""Single key presses, on any system, without waiting for Enter."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Callable, Iterator

# Waits up to so many seconds, and returns the keys pressed.
Keyboard = Callable[[float], list[str]]

_NAMES = {
    "\x1b": "escape",
    **dict.fromkeys(["\x1b[A", "\x1bOA", "\xe0H", "\x00H"], "up"),
    **dict.fromkeys(["\x1b[B", "\x1bOB", "\xe0P", "\x00P"], "down"),
    **dict.fromkeys(["\x1b[C", "\x1bOC", "\xe0M", "\x00M"], "right"),
}
# A terminal's escape sequence, a Windows console's two-character code, or one character.
_KEY = re.compile(r"\x1b\[[0-9;]*.|\x1bO?.|[\x00\xe0].|.", re.DOTALL)


def keys_in(typed: str) -> list[str]:
    return [_NAMES.get(key, key) for key in _KEY.findall(typed)]


def no_keyboard(seconds: float) -> list[str]:
    time.sleep(seconds)
    return []


if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def keyboard() -> Iterator[Keyboard]:
        def pressed(seconds: float) -> list[str]:
            time.sleep(seconds)
            typed = ""
            while msvcrt.kbhit():
                typed += msvcrt.getwch()
                if typed[-1] in "\x00\xe0":
                    typed += msvcrt.getwch()
            return keys_in(typed)

        yield pressed

else:
    import select
    import signal
    import termios
    import tty

    @contextlib.contextmanager
    def keyboard() -> Iterator[Keyboard]:
        terminal = sys.stdin.fileno()
        settings = termios.tcgetattr(terminal)

        def pressed(seconds: float) -> list[str]:
            if not select.select([terminal], [], [], seconds)[0]:
                return []
            typed = os.read(terminal, 256) or b"q"  # an empty read is a terminal that has closed
            return keys_in(typed.decode("ascii", "ignore"))

        # After Ctrl-Z and fg, the shell has put its own settings back.
        resumed = signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(terminal))
        try:
            tty.setcbreak(terminal)
            yield pressed
        finally:
            signal.signal(signal.SIGCONT, resumed)
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
