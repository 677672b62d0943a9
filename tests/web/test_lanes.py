"""Long sums stay out of the players' way, and within their limits."""

import asyncio
import os
import time
from functools import partial

import pytest

from cardlab import acey
from cardlab.web import limits
from cardlab.web.lanes import Lane
from cardlab.web.refusals import RefusedError
from cardlab.web.worker import TOO_MUCH

FOR_EVER = partial(time.sleep, 3600)
AT_ONCE = partial(dict, answer=42)


async def stays():
    return False


async def leaves():
    return True


async def refusal(asking):
    with pytest.raises(RefusedError) as caught:
        await asking
    return caught.value


def on_a_lane(steps):
    async def and_close(lane):
        try:
            await steps(lane)
        finally:
            await lane.close()

    asyncio.run(and_close(Lane()))


def test_moves_and_advice_do_not_wait_for_a_simulation(server, ask):
    state = ask("bus/games")
    endless = server.house.slow.ask(FOR_EVER, stays)
    simulation = asyncio.run_coroutine_threadsafe(endless, server.servers[0].get_loop())
    try:
        assert ask(f"bus/games/{state['id']}/moves", move="red", turn=0)["turn"] == 1
        assert ask("bus/advise", table="2h", seen="9c")["best"] == "higher"
        assert not simulation.done()
    finally:
        simulation.cancel()


def test_a_full_queue_refuses_at_once(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAITING_REQUESTS", 1)

    async def steps(lane):
        working, waiting = (asyncio.create_task(lane.ask(FOR_EVER, stays)) for _ in range(2))
        await asyncio.sleep(0)
        assert (await refusal(lane.ask(AT_ONCE, stays))).status == 429
        await lane.close()
        assert [(await refusal(task)).status for task in (working, waiting)] == [503, 503]

    on_a_lane(steps)


def test_a_worker_that_overruns_or_dies_is_replaced(monkeypatch):
    async def steps(lane):
        with monkeypatch.context() as impatient:
            impatient.setattr(limits, "MAX_WAIT_SECONDS", 0.2)
            assert (await refusal(lane.ask(FOR_EVER, stays))).message == TOO_MUCH
        assert (await refusal(lane.ask(partial(os._exit, 1), stays))).status == 503
        assert await lane.ask(AT_ONCE, stays) == b'{"answer":42}'

    on_a_lane(steps)


def test_no_work_is_done_twice_or_for_someone_who_has_left():
    async def steps(lane):
        await refusal(lane.ask(FOR_EVER, leaves))
        first = await lane.ask(acey.odds, stays)
        await lane.close()
        assert await lane.ask(acey.odds, stays) == first

    on_a_lane(steps)


def test_a_simulation_stops_at_its_allowance(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORK_SECONDS", 0)
    reply = client.post("/api/bus/simulate", json={"games": limits.MAX_BUS_GAMES})
    assert (reply.status_code, reply.json()) == (422, {"error": TOO_MUCH, "field": "games"})
