"""From an action to its arrival at every seat, on loopback: `python -m benchmarks.table`.

An action has arrived when a seat has had its event and has fetched its new page, or its JSON view.
The bare server is FastAPI on uvicorn: it commits one row to SQLite, wakes every stream, and serves fixed
pages of the same size. The servers are separate processes and take turns, so that a busy spell hits both.
"""

import asyncio
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter
from urllib.parse import urlsplit

from benchmarks.timing import Table

SEATS, MANY_SEATS, LONG_JOURNAL, ABSENT = 8, 80, 100_000, 500
WARM_UP, ACTIONS, FEWER_ACTIONS, BURST = 32, 160, 60, 50
SECONDS_AT_MOST = 600
PAGE, VIEW = "/table?fragment=1", "/api/view"
ROLL = {"omen": "check", "vern": "test"}


class Connection:
    """The least of an HTTP client. A full one costs more than either server, which hides the difference."""

    @classmethod
    async def open(cls, stack, port, token):
        self = cls()
        self.head = f"Host: 127.0.0.1:{port}\r\nAuthorization: Bearer {token}\r\n"
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        stack.callback(self.writer.close)
        return self

    async def start(self, line, body=""):
        self.writer.write(f"{line} HTTP/1.1\r\n{self.head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return head.lower()

    async def fetch(self, line, body=""):
        head = await self.start(line, body)
        return await self.reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))

    async def event(self):
        await self.reader.readuntil(b"event: changed")


class Crowd:
    """The game master takes the players in turn: a roll, then a change to a sheet. Every player listens."""

    def __init__(self, process, game, players, master, seats):
        self.process, self.game, self.players, self.master, self.seats = process, game, players, master, seats
        self.times, self.pages = [], []

    async def act(self, path):
        async def arrival(stream, connection):
            await stream.event()
            return await connection.fetch(f"GET {path}")

        turn, start = len(self.times), perf_counter()
        command, fields = ("coins", {"amount": 1}) if turn % 2 else (ROLL[self.game], {})
        body = json.dumps({"actor": self.players[turn // 2 % len(self.players)], **fields})
        line = f"POST /api/commands/{self.game}/{command}?ask=false&request={start}"
        _, *self.pages = await asyncio.gather(
            self.master.fetch(line, body), *(arrival(*s) for s in self.seats)
        )
        self.times.append(perf_counter() - start)

    async def loses_nothing(self):
        """Notes are sent in a burst. Each seat's events must lead it to the last, with all before it."""

        async def follow(stream, connection):
            while f"note {BURST - 1}".encode() not in await connection.fetch("GET /api/view"):
                await stream.event()
            log = json.loads(await connection.fetch(f"GET /api/log?limit={BURST}"))
            return [entry["lines"][0]["text"] for entry in reversed(log)] == notes

        async def send():
            for note in notes:
                await self.master.fetch(f"POST /api/commands/{self.game}/note", json.dumps({"text": note}))
            return True

        notes = [f"note {number}" for number in range(BURST)]
        return all(await asyncio.gather(send(), *(follow(*seat) for seat in self.seats)))

    @property
    def p95(self):
        return quantiles(self.times[WARM_UP:], n=20)[-1]

    @property
    def peak_megabytes(self):
        return (
            int(Path(f"/proc/{self.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1e3
        )


@asynccontextmanager
async def crowd(arguments, folder, game, tokens, *, with_master=False):
    """With `with_master`, the game master's own table follows each action too."""
    environment = os.environ | {"SLAGBORD_HOME": str(folder)}
    async with AsyncExitStack() as stack:
        command = [sys.executable, "-m", *map(str, arguments)]
        process = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        )
        stack.callback(process.terminate)
        link = urlsplit((await asyncio.to_thread(process.stdout.readline)).strip())

        async def seat(token):
            stream = await Connection.open(stack, link.port, token)
            await stream.start("GET /live")
            await stream.event()
            return stream

        key = link.path.rpartition("/")[2]
        listening = [*tokens.values(), *([key] if with_master else [])]
        streams = [await seat(token) for token in listening]
        connections = [await Connection.open(stack, link.port, token) for token in listening]
        master = await Connection.open(stack, link.port, key)
        yield Crowd(process, game, list(tokens), master, list(zip(streams, connections, strict=True)))


def campaign_file(folder, game, seats, entries=0, absent=0, fight=False, prepare=None):
    """The demo, with its party copied until there are enough players. Half of a long journal is secret."""
    from slagbord.campaign.seats.tokens import seat_everyone
    from slagbord.campaign.storage.store import Store
    from slagbord.campaigns import AddCharacters, Coins, create_campaign

    path = Path(mkdtemp(dir=folder), "campaign.slagbord")
    with create_campaign(path, game, demo=True) as campaign:
        party = [each for each in campaign.game.tabletop.demo().sheets if "kind" not in each]
        more = ({**party[n % len(party)], "name": f"Player {n}"} for n in range(len(party), seats))
        campaign.do(AddCharacters(sheets=tuple(more)))
        away = (
            {**party[n % len(party)], "name": f"Absent {n}", "kind": "npc", "absent": True}
            for n in range(absent)
        )
        if absent:
            campaign.do(AddCharacters(sheets=tuple(away)))
        if prepare:
            prepare(campaign)
        if fight:
            campaign.do(campaign.command("start-fight")())
        tokens, store = seat_everyone(campaign), Store(campaign.database)
        pair = [
            campaign.do(Coins(actor=next(iter(tokens)), amount=1, hide=hide)) for hide in (None, "secret")
        ]
        with campaign.database.transaction():
            for number in range(entries):
                store.append(pair[number % 2])
    return ["slagbord", "serve", path, "--port=0", "--no-browser"], folder, game, tokens


async def in_turns(crowds, actions, path=PAGE):
    for _ in range(WARM_UP + actions):
        for each in crowds:
            await each.act(path)


async def against_bare(table, folder, game, path, fight):
    served = campaign_file(folder, game, SEATS, fight=fight)
    async with crowd(*served) as ours:
        await in_turns([ours], 0, path)
        Path(folder, "pages").write_bytes(b"\0".join(ours.pages))
        tokens = {player: str(number) for number, player in enumerate(served[-1])}
        async with crowd(["benchmarks.table", "bare", folder], folder, game, tokens) as bare:
            ours.times.clear()
            await in_turns([ours, bare], ACTIONS, path)
    when = "in a fight" if fight else "at rest"
    what, at_most = ("pages", 3) if path == PAGE else ("JSON views", 2)
    size = sum(map(len, ours.pages)) / SEATS / 1e3
    table.slower(
        f"{game}: {SEATS} seats {when}, {what} of {size:.0f} kB, 95th percentile",
        ours.p95,
        bare.p95,
        at_most,
    )


async def with_absent(table, folder, game):
    sizes = (campaign_file(folder, game, SEATS, absent=absent, fight=True) for absent in (ABSENT, 0))
    async with crowd(*next(sizes)) as many, crowd(*next(sizes)) as none:
        await in_turns([many, none], FEWER_ACTIONS)
    table.slower(f"{game}: {ABSENT} absent characters, 95th percentile", many.p95, none.p95, 2)


async def at_scale(folder, game):
    sizes = campaign_file(folder, game, MANY_SEATS, LONG_JOURNAL), campaign_file(folder, game, SEATS)
    async with crowd(*sizes[0]) as many, crowd(*sizes[1]) as few:
        await in_turns([many, few], FEWER_ACTIONS)
        whole, limit = await many.loses_nothing(), MANY_SEATS / SEATS
        rows = [("95th percentile", "ms", many.p95 * 1e3, few.p95 * 1e3)]
        if sys.platform == "linux":
            rows.append(("the server's peak memory", "MB", many.peak_megabytes, few.peak_megabytes))
    for work, unit, large, small in rows:
        verdict = f"at most {limit:g}×: {'met' if large <= limit * small else 'MISSED'}"
        print(
            f"| {game}: {work} | {large:.1f} {unit} | {small:.1f} {unit} | {large / small:.2f}× | {verdict} |"
        )
    print(f"| {game}: {BURST} notes in a burst | {'none lost' if whole else 'LOST'} | | | none lost |")
    return whole and all(large <= limit * small for _, _, large, small in rows)


def serve_bare(folder):
    import socket

    import uvicorn
    from fastapi import FastAPI, Request, Response
    from fastapi.responses import StreamingResponse

    app, queues, pages = FastAPI(), [], Path(folder, "pages").read_bytes().split(b"\0")
    database = sqlite3.connect(Path(folder, "bare.sqlite"), check_same_thread=False)
    database.execute("CREATE TABLE IF NOT EXISTS actions (body)")

    def commit(body):
        with database:
            database.execute("INSERT INTO actions VALUES (?)", (body,))

    @app.post("/api/commands/{game}/{command}")
    async def act(request: Request):
        await asyncio.to_thread(commit, await request.body())
        for queue in queues:
            queue.put_nowait(None)
        return Response(b"{}")

    @app.get("/table")
    @app.get(VIEW)
    def page(request: Request):
        return Response(pages[int(request.headers["authorization"].split()[1])], media_type="text/html")

    @app.get("/live")
    async def live():
        async def events():
            queues.append(queue := asyncio.Queue())
            while True:
                yield b"event: changed\ndata:\n\n"
                await queue.get()

        return StreamingResponse(events(), media_type="text/event-stream")

    listener = socket.create_server(("127.0.0.1", 0))
    # Accepted sockets inherit it. Without it each answer waits for the client's delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/key", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1)).run([listener])


async def main(folder):
    table = Table("Bare server")
    async with asyncio.timeout(SECONDS_AT_MOST):
        for game in ROLL:
            for path, fight in ((VIEW, False), (PAGE, False), (PAGE, True)):
                await against_bare(table, folder, game, path, fight)
        absent = Table("With none")
        for game in ROLL:
            await with_absent(absent, folder, game)
        large = f"{MANY_SEATS} seats, {LONG_JOURNAL:,} entries"
        print(f"\n| Work | {large} | {SEATS} seats, new campaign | Ratio | Target |\n|---|---|---|---|---|")
        met = [await at_scale(folder, game) for game in ROLL]
    return table.status or absent.status or not all(met)


if __name__ == "__main__":
    if sys.argv[1:2] == ["bare"]:
        serve_bare(sys.argv[2])
    else:
        with TemporaryDirectory() as scratch:
            sys.exit(asyncio.run(main(scratch)))
