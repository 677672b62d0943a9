"""Keeping a run in a ledger as it grows."""

import logging
import time
from collections.abc import Callable
from typing import Generic

from cardlab.core.values import Json
from cardlab.runs.chunks import Run, Tally
from cardlab.runs.engines import PlayedChunk
from cardlab.runs.ledger import Ledger, Row, digest
from cardlab.runs.lock import BusyError

KEPT_AUDITS = 64

_SAVE_SECONDS = 1.5
_log = logging.getLogger("cardlab")


class Checkpointer(Generic[Tally]):
    """Call `note` after each chunk, and `save` at the end, however the run ends."""

    def __init__(self, ledger: Ledger, row: Row, encode: Callable[[Tally], Json]) -> None:
        self._ledger, self._seed, self._encode = ledger, row.seed, encode
        self._audits = sorted(row.audits, key=lambda audit: self._sample_key(audit[0]))
        self._played_by = dict(row.played_by)
        self._unsaved: Run[Tally] | None = None
        self._saved_at = time.monotonic()

    def note(self, run: Run[Tally], chunk: PlayedChunk[Tally]) -> None:
        self._unsaved = run
        self._offer_for_audit(chunk)
        if time.monotonic() > self._saved_at + _SAVE_SECONDS:
            try:
                self.save()
            except BusyError as error:
                _log.warning("%s The run goes on, and will try again.", error)
            self._saved_at = time.monotonic()

    def save(self) -> None:
        if run := self._unsaved:
            tally, audits = self._encode(run.tally), sorted(self._audits)
            engines = {
                start: self._played_by[start] for start, *_ in audits if start in self._played_by
            }
            self._ledger.save(Row(self._seed, run.games, run.seconds, tally, audits, engines))
            self._unsaved = None

    def _offer_for_audit(self, chunk: PlayedChunk[Tally]) -> None:
        """The chunks with the lowest keys are a fair sample of all, however long the run grows."""
        start, stop = chunk.numbers.start, chunk.numbers.stop
        if len(self._audits) < KEPT_AUDITS or self._sample_key(start) < self._sample_key(
            self._audits[-1][0]
        ):
            self._played_by[start] = chunk.played_by
            audits = [*self._audits, (start, stop, digest(self._encode(chunk.tally)))]
            audits.sort(key=lambda audit: self._sample_key(audit[0]))
            self._audits = audits[:KEPT_AUDITS]

    def _sample_key(self, start: int) -> str:
        """A fixed, random-looking key for the chunk that begins at `start`."""
        return digest([self._seed, start])
