"""The program that drives one device, and the only code that loads wgpu.

It has a process of its own because a driver that loses its device may abort, or never return.
It writes the list of adapters, reads the index of one to open, and then answers requests.
"""

import os
import pickle
import signal
import struct
import sys
import time
from importlib import resources
from typing import Any

import numpy as np
import wgpu

from cardlab.beggar.dealer import PURPOSE, REDRAW_STRIDE
from cardlab.beggar.decks import PENALTY, PLAIN
from cardlab.beggar.engines.gpu import messages
from cardlab.beggar.engines.gpu.messages import (
    COUNTS,
    GROUP_GAMES,
    GROUP_THREADS,
    MOST_NOTABLE,
    Adapter,
    Reply,
    Request,
)
from cardlab.runs.chunks import spans
from cardlab.runs.seeds import GAMMA, seed_key

# Enough workgroups to fill the largest GPUs. Their deals take 200 MB.
_MOST_DEALS_IN_MEMORY = 1 << 24
_DEAL_BYTES = 12
# The struct Job of deal.wgsl.
_JOB = struct.Struct("<2Q11I4x")
_WORD = 2**64
_NEVER = 2**32 - 1
# See MOST_GAMES in play.wgsl.
_MOST_SOFTWARE_ROUNDS = 1200


def shader_source(is_software: bool) -> str:
    numbers = {name: value for name, value in vars(messages).items() if isinstance(value, int)}
    numbers["MOST_ROUNDS"] = _MOST_SOFTWARE_ROUNDS if is_software else _NEVER
    words = {"GAMMA": GAMMA, "REDRAW_STEP": REDRAW_STRIDE * GAMMA % _WORD}
    files = resources.files(messages.__package__)
    return "\n".join(
        [
            *(f"const {name} = {value}u;" for name, value in numbers.items()),
            *(f"const {name} = vec2u({w % 2**32}, {w >> 32});" for name, w in words.items()),
            *((files / name).read_text("utf-8") for name in ("deal.wgsl", "play.wgsl")),
        ]
    )


class Shaders:
    """The two passes on one device, with their buffers."""

    def __init__(self, adapter: Any) -> None:
        self._device = device = adapter.request_device_sync()
        module = device.create_shader_module(code=shader_source(_described(adapter).is_software))
        self._deal, self._play = (
            device.create_compute_pipeline(
                layout="auto", compute={"module": module, "entry_point": name}
            )
            for name in ("deal", "play")
        )
        room = min(device.limits[f"max-{of}-size"] for of in ("buffer", "storage-buffer-binding"))
        self._most_deals = min(
            _MOST_DEALS_IN_MEMORY, room // _DEAL_BYTES // GROUP_GAMES * GROUP_GAMES
        )
        self._job = device.create_buffer(size=_JOB.size, usage="UNIFORM|COPY_DST")
        self._results = device.create_buffer(
            size=4 * (2 * COUNTS + 1 + MOST_NOTABLE), usage="STORAGE|COPY_SRC|COPY_DST"
        )
        self._make_room(GROUP_GAMES)

    def answer(self, request: Request) -> Reply:
        started, queue = time.perf_counter(), self._device.queue
        queue.write_buffer(self._results, 0, bytes(4 * (2 * COUNTS + 1)))
        for part in spans(request.first_dealt, request.numbers.stop, self._most_deals):
            if len(part) > self._room:
                self._make_room(min(self._most_deals, 1 << len(part).bit_length()))
            queue.write_buffer(self._job, 0, _packed_job(request, part))
            queue.submit([self._commands(len(part))])
        words = np.frombuffer(queue.read_buffer(self._results), np.uint32)
        seconds = time.perf_counter() - started
        others, sampled = words[: 2 * COUNTS].astype(np.int64).reshape(2, COUNTS)
        found, offsets = words[2 * COUNTS], words[2 * COUNTS + 1 :]
        notable = request.first_dealt + np.sort(offsets[:found]).astype(np.int64)
        return Reply(others + sampled, sampled, notable if found <= MOST_NOTABLE else None, seconds)

    def _make_room(self, deals: int) -> None:
        device, self._room = self._device, deals
        dealt = device.create_buffer(size=deals * _DEAL_BYTES, usage="STORAGE")
        entries = [
            {"binding": binding, "resource": {"buffer": buffer}}
            for binding, buffer in enumerate((self._job, dealt, self._results))
        ]
        self._bindings = [
            device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=own)
            for pipeline, own in ((self._deal, entries[:2]), (self._play, entries))
        ]

    def _commands(self, deals: int) -> Any:
        encoder = self._device.create_command_encoder()
        passes = (self._deal, 4 * GROUP_THREADS), (self._play, GROUP_GAMES)
        for (pipeline, deals_a_group), bindings in zip(passes, self._bindings, strict=True):
            compute = encoder.begin_compute_pass()
            compute.set_pipeline(pipeline)
            compute.set_bind_group(0, bindings)
            compute.dispatch_workgroups(-(-deals // deals_a_group))
            compute.end()
        return encoder.finish()


def _packed_job(request: Request, part: range) -> bytes:
    job, offset = request.job, part.start - request.first_dealt
    first_key_word, second_key_word = seed_key(job.seed or 0, PURPOSE)
    courts = job.deck.cards.lstrip(PLAIN)
    sampled_group = request.sampled_group - offset // GROUP_GAMES
    return _JOB.pack(
        (part.start // 4 * GAMMA + first_key_word) % _WORD,
        second_key_word,
        job.deck.counts[0],
        len(courts),
        sum((PENALTY[card] - 1) << 2 * place for place, card in enumerate(courts)),
        job.hand_sizes[0],
        max(0, request.numbers.start - part.start),
        len(part),
        offset,
        job.max_cards,
        request.notable_cards,
        request.notable_tricks,
        sampled_group if sampled_group >= 0 else _NEVER,
    )


def _described(adapter: Any) -> Adapter:
    info = adapter.info
    return Adapter(
        info["device"], info["backend_type"], info["adapter_type"] == "CPU", info["vendor_id"]
    )


def main() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):  # the run decides when to stop
        signal.signal(getattr(signal, name, signal.SIGINT), signal.SIG_IGN)
    # Whatever a driver prints goes to standard error, and not among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    adapters = wgpu.gpu.enumerate_adapters_sync()
    send([_described(adapter) for adapter in adapters])
    shaders = Shaders(adapters[pickle.load(sys.stdin.buffer)])
    send(None)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        send(shaders.answer(pickle.load(sys.stdin.buffer)))


if __name__ == "__main__":
    main()
