"""Numba's decorators, typed, with a cache that can be trusted. Importing this loads Numba."""

import functools
import hashlib
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^from cardlab\.([\w.]+) import", re.MULTILINE)
_log = logging.getLogger("cardlab")


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    # Numba notices edits only to the kernel's own file; the name ties it to its imports too.
    function.__qualname__ += "_" + _fingerprint(function.__module__.removeprefix("cardlab."))
    compile_with = functools.partial(numba.njit, nogil=True, error_model="numpy")
    try:
        return cast(Function, compile_with(cache=True)(function))
    except RuntimeError:  # no folder is writable, so each process compiles for itself
        return cast(Function, compile_with()(function))


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, into each of its callers."""
    return cast(Function, numba.njit(forceinline=True, error_model="numpy")(function))


@functools.cache
def _fingerprint(module: str) -> str:
    """A digest of a module and, if it holds compiled code, of the modules that it imports."""
    try:
        source = _PACKAGE.joinpath(*module.split(".")).with_suffix(".py").read_text("utf-8")
    except OSError:
        return ""
    imports = _IMPORT.findall(source)
    if "runs.jit" in imports:
        source += "".join(map(_fingerprint, imports))
    return hashlib.blake2b(source.encode(), digest_size=4).hexdigest()


class _Announcer(event.Listener):  # type: ignore[misc]
    """Explains the pause, once. Numba sends this event only when its cache has no answer."""

    announced = False

    def on_start(self, compilation: Any) -> None:
        dispatcher = compilation.data["dispatcher"]
        if not self.announced and dispatcher.py_func.__module__.startswith("cardlab."):
            self.announced = True
            _log.info(
                "Compiling for this processor, which takes some seconds. %s",
                "Later runs start at once."
                if dispatcher.stats.cache_path
                else "To keep the result, set NUMBA_CACHE_DIR to a writable folder.",
            )

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
