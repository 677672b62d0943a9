"""The `progress` argument of long calls: nothing, a bar, or the caller's own function."""

import contextlib
import time
from collections.abc import Callable, Iterator

# Called now and then with the work done and the work in all.
Listener = Callable[[int, int], None]
Progress = bool | Listener

_QUIET_SECONDS = 0.5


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
def status_bar() -> Iterator[Callable[[str, float | None], None]]:
    """Yields `show(text, share done or None)`. Work that ends quickly never shows a bar."""
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None)
    appears_at = time.monotonic() + _QUIET_SECONDS

    def show(text: str, share: float | None) -> None:
        bar.update(task, description=text, total=None if share is None else 1, completed=share)
        if time.monotonic() > appears_at:
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
