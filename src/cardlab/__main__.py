"""The program's entry. It loads little, so that even an early Ctrl-C is answered quietly."""

import _thread
import signal
import sys
import threading
from types import FrameType

# A closed terminal, and a request to stop. Windows has no SIGHUP.
_STOPS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


def _interrupt(number: int, frame: FrameType | None) -> None:
    """LLVM's calls back into Python swallow exceptions, so wait until it has returned."""
    while frame:
        if frame.f_globals.get("__name__") == "llvmlite.binding.ffi":
            retry = threading.Timer(0.02, _thread.interrupt_main, [number])
            retry.daemon = True
            retry.start()
            return
        frame = frame.f_back
    for stop in _STOPS if number in _STOPS else ():
        signal.signal(stop, lambda *_: None)  # they often come twice, and would cut the save short
    raise KeyboardInterrupt


def run() -> int:
    for number in (signal.SIGINT, *_STOPS):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _interrupt)
    try:
        from cardlab.cli.app import main

        return main()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(run())
