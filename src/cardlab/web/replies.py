"""Answers as HTTP responses, with or without reports of progress."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from cardlab.api.refusals import RefusedError
from cardlab.api.routes import Pending
from cardlab.web.worker_process import Reply
from cardlab.web.workers import Worker

# A caller who accepts this gets lines of progress, and then one with the status and the answer.
JSON_LINES = "application/x-ndjson"

_REPORT_SECONDS = 0.1


def response(reply: Reply) -> Response:
    return Response(reply.body, reply.status, media_type="application/json")


def refusal(refused: RefusedError) -> Response:
    return response(Reply.refusing(refused))


async def computed_response(request: Request, pending: Pending, worker: Worker) -> Response:
    updates = _updates(request, pending, worker)
    if pending.computation.field and JSON_LINES in request.headers.get("accept", ""):
        return StreamingResponse(_lines(updates), media_type=JSON_LINES)
    replies = [update async for update in updates if isinstance(update, Reply)]
    return response(replies[0]) if replies else Response()


async def _updates(
    request: Request, pending: Pending, worker: Worker
) -> AsyncIterator[float | Reply]:
    """The share done, now and then, and at last the reply. If the caller leaves, the work stops."""
    shares: list[float] = []
    work = asyncio.create_task(
        worker.finish(pending, lambda done, total: shares.append(done / total))
    )
    try:
        while not (await asyncio.wait([work], timeout=_REPORT_SECONDS))[0]:
            if await request.is_disconnected():
                return
            while shares:
                yield shares.pop(0)
        yield work.result()
    except RefusedError as refused:
        yield Reply.refusing(refused)
    finally:
        work.cancel()


async def _lines(updates: AsyncIterator[float | Reply]) -> AsyncIterator[bytes]:
    async for update in updates:
        if isinstance(update, Reply):
            yield b'{"status":%d,"answer":%b}\n' % update
        else:
            yield b'{"progress":%.4f}\n' % update
