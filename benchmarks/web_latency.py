"""How long a move takes with many players at once: python benchmarks/web_latency.py

It starts `cardlab serve` on loopback. Half of the players play Acey Ducey and half Ride the Bus,
each on a connection of their own, following the coach. They play at a brisk human pace and then
flat out, each time with and without the largest simulation running back to back.
"""

import argparse
import asyncio
import itertools
import json
import random
import re
import statistics
import subprocess
import sys
import time

from cardlab.api.limits import MAX_BEGGAR_GAMES

PACES = {"2 moves a second": 0.5, "flat out": 0.0}


class Connection:
    """A bare HTTP client: a full one would take more processor time than the server does."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @classmethod
    async def to(cls, port):
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, route, fields=None):
        method, body = ("GET", "") if fields is None else ("POST", json.dumps(fields))
        self.writer.write(
            f"{method} /api/{route} HTTP/1.1\r\nHost: localhost\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(answer)
        return json.loads(answer)


async def play(port, number, pause, until, latencies):
    game, move_key = ("acey", "move") if number % 2 else ("bus", "best")
    line, chance, state = await Connection.to(port), random.Random(number), None
    while time.monotonic() < until:
        await asyncio.sleep(chance.uniform(0, 2 * pause))
        if state is None:
            state = await line.ask(f"{game}/games", {"seed": chance.randrange(10**9)})
        move = {
            "move": state["coach"][move_key] if state["coach"] else "deal",
            "turn": state["turn"],
        }
        sent = time.perf_counter()
        state = await line.ask(f"{game}/games/{state['id']}/moves", move)
        latencies.append(1000 * (time.perf_counter() - sent))
        if not state["game"]["moves"]:
            if game == "bus":
                await line.ask(f"bus/games/{state['id']}/summary")
            state = None
    line.writer.close()


async def simulate(port, until):
    line = await Connection.to(port)
    while True:
        await line.ask("beggar/odds", {"games": MAX_BEGGAR_GAMES})
        if time.monotonic() > until:
            return line.writer.close()


async def measure(port, players, seconds):
    await simulate(port, until=0)  # to start the worker and compile
    print(f"{players} players, {seconds:g} s a row; milliseconds from a move to its answer")
    print(
        f"{'Pace':<18}{'Simulation':<12}{'Moves/s':>8}{'Median':>8}{'95%':>8}{'99%':>8}{'Most':>8}"
    )
    for (pace, pause), simulating in itertools.product(PACES.items(), (False, True)):
        latencies, until = [], time.monotonic() + seconds
        table = [play(port, number, pause, until, latencies) for number in range(players)]
        await asyncio.gather(*table, *([simulate(port, until)] if simulating else []))
        cuts = statistics.quantiles(latencies, n=100)
        figures = "".join(f"{ms:8.1f}" for ms in (cuts[49], cuts[94], cuts[98], max(latencies)))
        load = "running" if simulating else "none"
        print(f"{pace:<18}{load:<12}{len(latencies) / seconds:8.0f}{figures}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=15)
    arguments = parser.parse_args()
    command = [sys.executable, "-m", "cardlab", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            asyncio.run(measure(port, arguments.players, arguments.seconds))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
