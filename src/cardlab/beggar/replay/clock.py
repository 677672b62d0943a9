"""Which turn a play-by-play has reached, so that a bot needs no memory."""

from datetime import UTC, date, datetime, timedelta

from cardlab.core.errors import InputError, quoted
from cardlab.core.values import duration

MIN_SECONDS_A_TURN = 1

# What a caller may pass for a moment: "2025-03-01", "2025-03-01T09:00+01:00", or the objects.
Moment = str | date


def turn_by_clock(since: Moment, every: float | str, now: datetime | None = None) -> int:
    """Turn 1 is laid at `since`, and another after `every`."""
    start, seconds = read_moment(since), duration(every, "every")
    if seconds < MIN_SECONDS_A_TURN:
        raise InputError(f"every must be at least one second, not {quoted(every)}.")
    elapsed = (now or datetime.now(UTC)) - start
    if elapsed < timedelta(0):
        raise InputError(f"The first turn is not until {start.isoformat(' ', 'seconds')}.")
    return elapsed // timedelta(seconds=seconds) + 1


def read_moment(moment: Moment) -> datetime:
    """Without an offset it is UTC, which has no summer time to skip or repeat a turn."""
    try:
        read = datetime.fromisoformat(str(moment).strip().upper())
    except ValueError:
        raise InputError(
            "since must be a date such as 2025-03-01, or a time such as 2025-03-01T09:00+01:00, "
            f"not {quoted(moment)}."
        ) from None
    return read if read.tzinfo else read.replace(tzinfo=UTC)
