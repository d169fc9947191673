"""Kill slagbord, or copy over its file, while it writes: `python -m fuzz.kills TIMES [WORD]`.

In play, each request adds one coin. Afterwards the coins must match the journal, every answered request must
be there, and after a kill the unanswered ones must count once when they are sent again. A migration or a
backup must leave the campaign whole, and any backup that has its name must be whole too.
"""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from random import uniform
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import httpx

from fuzz.serving import demo_in, serving
from slagbord import catalog
from slagbord.campaigns import open_campaign
from slagbord.errors import StorageError

WRITERS = 3
FORMAT_1 = Path(__file__).parents[1] / "tests/frozen/format-1/campaigns"


def standing(path):
    """The first character's name and coins, the entries, and the request ids that are kept."""
    with open_campaign(path) as campaign:
        sql, first = campaign.database.connection.execute, campaign.show().characters[0]
        assert sql("PRAGMA integrity_check").fetchone() == ("ok",)
        kept = {int(key[1:]) for (key,) in sql("SELECT id FROM requests")}
        return first.name, first.coins, campaign.log(1)[0].number, kept


class Earners:
    """Clients that add coins until the server is gone, or with `until_refused` until it refuses."""

    def __init__(self, folder, game, until_refused=False):
        self.path, tokens = demo_in(folder, game)
        self.name, self.coins, self.entries, _ = standing(self.path)
        self.game, self.until_refused = game, until_refused
        self.headers = {"Authorization": f"Bearer {tokens['game master']}"}
        self.ids, self.sent, self.answered = count(), set(), set()

    def start(self, pool, address):
        """Return a while after the first answer."""
        again, before = sorted(self.sent - self.answered), len(self.answered)
        writers = [pool.submit(self._write, address, again[n::WRITERS]) for n in range(WRITERS)]
        while len(self.answered) == before and not writers[0].done():
            sleep(0.01)
        sleep(uniform(0, 0.2))
        return writers

    def _write(self, address, again):
        with suppress(httpx.TransportError), httpx.Client(headers=self.headers, trust_env=False) as client:
            while True:
                self.sent.add(request := again.pop() if again else next(self.ids))
                route = f"{address}/api/commands/{self.game}/coins?request={request}"
                reply = client.post(route, json={"actor": self.name, "amount": 1})
                if reply.status_code == 409 and self.until_refused:
                    return
                reply.raise_for_status()
                self.answered.add(request)

    def check(self, path):
        _, coins, entries, kept = standing(path)
        assert self.answered <= kept <= self.sent
        assert coins - self.coins == entries - self.entries == len(kept)


def kill_during_play(folder, game, times):
    earners, mid_write = Earners(folder, game), 0
    for _ in range(times):
        with ThreadPoolExecutor(WRITERS) as pool, serving(folder, earners.path) as server:
            writers = earners.start(pool, server.address)
        for writer in writers:
            writer.result()
        mid_write += Path(f"{earners.path}-journal").exists()
        earners.check(earners.path)
    assert not (folder / "errors").read_text()
    return f"{mid_write} inside a transaction, {len(earners.answered)} answered writes, none lost"


def replace_during_play(folder, game, times):
    answered = touched = 0
    for number in range(times):
        earners = Earners(home := folder / str(number), game, until_refused=True)
        older = earners.path.read_bytes()
        with ThreadPoolExecutor(WRITERS) as pool, serving(home, earners.path) as server:
            writers = earners.start(pool, server.address)
            earners.path.write_bytes(older)
            for writer in writers:
                writer.result(30)
            lobby = httpx.get(server.address, headers=earners.headers, trust_env=False, timeout=30)
        assert "replaced by another version" in lobby.text
        (rescued,) = earners.path.parent.glob("*.rescued-*")
        earners.check(rescued)
        assert not (home / "errors").read_text()
        answered, touched = answered + len(earners.answered), touched + (earners.path.read_bytes() != older)
    return f"{answered} answered writes, none lost; {touched} of the copies met a commit that was under way"


def migrate(path):
    open_campaign(path).close()


def back_up(path):
    with open_campaign(path) as campaign:
        campaign.backup()


def quietly(work, path):
    with suppress(StorageError):
        work(path)


def exported(path):
    with open_campaign(path) as campaign:
        assert campaign.database.connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return campaign.export()


def disturb(work, replace, folder, game, times):
    """Kill the work or copy over its file, at a random moment within the time that it takes."""
    source = shutil.copyfile(FORMAT_1 / f"{game}.slagbord", folder / "source")
    whole = exported(shutil.copyfile(source, folder / "upgraded"))
    content, seconds, cut_short = (source if work is migrate else folder / "upgraded").read_bytes(), None, 0
    for number in range(times + 1):
        (path := folder / str(number) / "saga.slagbord").parent.mkdir()
        path.write_bytes(content)
        (process := get_context("fork").Process(target=quietly, args=(work, path))).start()
        began = monotonic()
        process.join(seconds and uniform(0, seconds))
        seconds = seconds or monotonic() - began
        cut_short += process.is_alive()
        if replace:
            path.write_bytes(content)
        else:
            process.kill()
        process.join()
        assert all(exported(each) == whole for each in list(path.parent.glob("*.slagbord")))
    return f"{cut_short} while it ran, every file whole"


CASES = {
    "kills during play": kill_during_play,
    "replacements during play": replace_during_play,
    "kills during migration": partial(disturb, migrate, False),
    "replacements during migration": partial(disturb, migrate, True),
    "kills during backup": partial(disturb, back_up, False),
    "replacements during backup": partial(disturb, back_up, True),
}

if __name__ == "__main__":
    times = int(sys.argv[1])
    for game in catalog.GAME_IDS:
        for name in (each for each in CASES if "".join(sys.argv[2:]) in each):
            with TemporaryDirectory() as folder:
                print(f"{game}: {times} {name}: {CASES[name](Path(folder), game, times)}", flush=True)
