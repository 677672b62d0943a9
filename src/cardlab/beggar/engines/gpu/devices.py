"""Finding this machine's GPUs, and lending each to one thread at a time."""

import atexit
import contextlib
import functools
import importlib.util
import logging
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from cardlab.beggar.engines.gpu.messages import Adapter, Reply, Request
from cardlab.beggar.job import Job
from cardlab.core.errors import InputError, listed, quoted

# A desktop freezes while its GPU is busy, and resets one that is busy for about two seconds.
_REQUEST_SECONDS = 0.05
FEWEST_GAMES_AT_ONCE, _MOST_GAMES_AT_ONCE = 1 << 15, 1 << 30
_PATIENCE_SECONDS = 30
_DRIVER = [sys.executable, "-P", "-m", "cardlab.beggar.engines.gpu.driver"]
# The variable by which wgpu's own programs choose an adapter.
_NAME_VARIABLE = "WGPUPY_WGPU_ADAPTER_NAME"
_log = logging.getLogger("cardlab")
_opening = threading.Lock()


class DeviceError(InputError):
    """A GPU was lost, or gave an answer that cannot be right."""


class _DriverProcess:
    """driver.py, running. `exchange` raises `ChildProcessError` with the cause if it has ended."""

    def __init__(self) -> None:
        self._was_hung = False
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            _DRIVER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # out of the reach of the terminal's Ctrl-C
        )
        atexit.register(self.close)

    def exchange(self, *messages: object) -> Any:
        process = self._process
        assert process.stdin
        assert process.stdout
        answered = threading.Event()
        threading.Thread(target=self._kill_if_hung, args=[answered], daemon=True).start()
        try:
            for message in messages:
                pickle.dump(message, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ChildProcessError(self._why_it_ended()) from error
        finally:
            answered.set()

    def close(self) -> None:
        atexit.unregister(self.close)
        with contextlib.suppress(OSError), self._printed, self._process:
            self._process.kill()

    def _kill_if_hung(self, answered: threading.Event) -> None:
        # In short waits, so that a pause by Ctrl-Z or a sleeping laptop counts as only one.
        if not any(answered.wait(_PATIENCE_SECONDS / 30) for _ in range(30)):
            self._was_hung = True
            self._process.kill()

    def _why_it_ended(self) -> str:
        """Usually the end of a traceback, or of the message with which wgpu aborts."""
        if self._was_hung:
            return f"no answer in {_PATIENCE_SECONDS} seconds"
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)  # it may still be printing
        self._printed.seek(0)
        printed = self._printed.read().decode(errors="replace").partition("\nnote: run with")[0]
        is_explained = "Traceback" in printed or "panicked" in printed
        return printed.strip().rpartition("\n")[2].strip() if is_explained else "its driver ended"


class Device:
    """`games_at_once` is how many it plays in about 50 ms. `tested_on` is for checks.py."""

    def __init__(self, name: str, index: int) -> None:
        self.name, self._index = name, index
        self.games_at_once, self.busy_seconds = FEWEST_GAMES_AT_ONCE, 0.0
        self.tested_on: Job | None = None
        self._driver: _DriverProcess | None = None
        self._failure = ""

    def open(self, driver: _DriverProcess | None = None) -> None:
        """Give it a new `driver` that has listed its adapters, or let it start one."""
        if self._driver:
            self._driver.close()
        self._driver, self._failure, self.tested_on = driver or _DriverProcess(), "", None
        if not driver:
            self._exchange("could not be opened")
        self._exchange("could not be opened", self._index)

    @property
    def has_failed(self) -> bool:
        return bool(self._failure)

    def play(self, request: Request) -> Reply:
        reply: Reply = self._exchange("was lost", request)
        self.busy_seconds += reply.seconds
        # A small request says little about the speed, unless even that was slow.
        if 4 * len(request.numbers) > self.games_at_once or reply.seconds > _REQUEST_SECONDS:
            in_time = round(len(request.numbers) * _REQUEST_SECONDS / reply.seconds)
            self.games_at_once = min(max(FEWEST_GAMES_AT_ONCE, in_time), _MOST_GAMES_AT_ONCE)
        return reply

    def fail(self, what: str) -> DeviceError:
        """Take it out of use until it is opened again. Returns the error to raise."""
        self._failure = self._failure or (
            f"The GPU {self.name} {what}. Those games were not counted; a ledger keeps the ones "
            "before them. Update its driver, undo any overclocking, or leave out --gpu."
        )
        return DeviceError(self._failure)

    def _exchange(self, failure: str, *messages: object) -> Any:
        if self._failure or not self._driver:
            raise DeviceError(self._failure)
        try:
            return self._driver.exchange(*messages)
        except ChildProcessError as error:
            raise self.fail(f"{failure} ({error})") from None
        except KeyboardInterrupt:
            self.fail("was interrupted")  # its reply would be taken for the next one
            raise


class Devices:
    def __init__(self, devices: Sequence[Device]) -> None:
        self.all = tuple(devices)
        self._idle: queue.SimpleQueue[Device] = queue.SimpleQueue()
        for device in devices:
            self._idle.put(device)

    @contextlib.contextmanager
    def borrowed(self) -> Iterator[Device]:
        """The device that has been idle longest, or the next to be free."""
        device = self._idle.get()
        try:
            yield device
        finally:
            self._idle.put(device)


def devices() -> Devices:
    """They are opened once, and stay open until this process ends."""
    with _opening:
        return _opened(os.getpid())  # a forked process must not share its parent's pipes


@functools.cache
def _opened(process_id: int) -> Devices:
    if not importlib.util.find_spec("wgpu"):
        raise InputError(
            "Playing on a GPU needs wgpu, from the extra cardlab[gpu]. "
            'In the folder that holds cardlab, run: pip install ".[gpu]"'
        )
    with contextlib.ExitStack() as on_failure:
        driver = on_failure.enter_context(contextlib.closing(_DriverProcess()))
        try:
            found = [Device(name, index) for index, name in chosen(driver.exchange()).items()]
        except ChildProcessError as error:
            raise InputError(f"wgpu could not list the GPUs ({error}).") from None
        for device in found:
            device.open(driver if device is found[0] else None)
        on_failure.pop_all()
    return Devices(found)


def chosen(adapters: Sequence[Adapter]) -> dict[int, str]:
    """The names of the adapters to use, by their indices. wgpu lists its best backend first."""
    if not adapters:
        raise InputError(f"No GPU driver was found. {_how_to_get_a_driver()}")
    wanted = os.environ.get(_NAME_VARIABLE, "")
    named = {i: each for i, each in enumerate(adapters) if wanted.lower() in each.name.lower()}
    if not named:
        names = listed(dict.fromkeys(adapter.name for adapter in adapters))
        raise InputError(f"{_NAME_VARIABLE} is {quoted(wanted)}, but the GPUs here are {names}.")
    real = {index: each for index, each in named.items() if not each.is_software}
    if not real:
        index, software = next(iter(named.items()))
        _log.warning(
            "No GPU was found, only %s, which imitates one on the processor. Leaving out --gpu "
            "is much faster. If this machine has a GPU, its driver is missing. %s",
            software.name,
            _how_to_get_a_driver(),
        )
        return {index: software.name}
    # OpenGL offers the same GPUs again without their makers, so it is a last resort.
    real = {index: each for index, each in real.items() if each.backend != "OpenGL"} or real
    backend_of = {each.maker: each.backend for each in reversed(real.values())}
    used = {index: each for index, each in real.items() if each.backend == backend_of[each.maker]}
    return {
        index: each.name + f" #{place}" * (list(used.values()).count(each) > 1)
        for place, (index, each) in enumerate(used.items(), 1)
    }


def _how_to_get_a_driver() -> str:
    if sys.platform == "darwin":
        return "On a Mac cardlab needs Metal, which a virtual machine may lack."
    if sys.platform == "win32":
        return "Install the current driver from the maker of the graphics card."
    return (
        "Install Vulkan's loader and the card's Vulkan driver. On Debian or Ubuntu those are "
        "libvulkan1, and either mesa-vulkan-drivers (AMD and Intel) or NVIDIA's own driver."
    )
