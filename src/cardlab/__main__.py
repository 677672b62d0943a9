"""The program's entry. It loads little, so that even an early Ctrl-C is answered quietly."""

import _thread
import signal
import sys
import threading
from types import FrameType


def _interrupt(number: int, frame: FrameType | None) -> None:
    """LLVM's calls back into Python swallow exceptions, so wait until it has returned."""
    while frame:
        if frame.f_globals.get("__name__") == "llvmlite.binding.ffi":
            retry = threading.Timer(0.02, _thread.interrupt_main)
            retry.daemon = True
            retry.start()
            return
        frame = frame.f_back
    raise KeyboardInterrupt


def run() -> int:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        from cardlab.cli.app import main

        return main()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(run())
