"""Kill a server while several clients write to it: `python -m fuzz.kills TIMES`.

Each request adds one coin. After every kill the coins must match the journal, every answered request must be
there, and the unanswered ones must count once when they are sent again.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import uniform
from tempfile import TemporaryDirectory
from time import sleep

import httpx

from fuzz.serving import demo_in, serving
from slagbord import catalog
from slagbord.campaigns import open_campaign

WRITERS = 3


def standing(path):
    """The first character's name and coins, the entries, and the request ids that are kept."""
    with open_campaign(path) as campaign:
        sql, first = campaign.database.connection.execute, campaign.show().characters[0]
        assert sql("PRAGMA integrity_check").fetchone() == ("ok",)
        kept = {int(key[1:]) for (key,) in sql("SELECT id FROM requests")}
        return first.name, first.coins, campaign.log(1)[0].number, kept


def kill_during_writes(folder, game, times):
    path, tokens = demo_in(folder, game)
    name, first_coins, first_entries, _ = standing(path)
    ids, sent, answered, mid_write = count(), set(), set(), 0

    def write(address, again):
        headers = {"Authorization": f"Bearer {tokens['game master']}"}
        with suppress(httpx.TransportError), httpx.Client(headers=headers, trust_env=False) as client:
            while True:
                sent.add(request := again.pop() if again else next(ids))
                route = f"{address}/api/commands/{game}/coins?request={request}"
                client.post(route, json={"actor": name, "amount": 1}).raise_for_status()
                answered.add(request)

    for _ in range(times):
        with ThreadPoolExecutor(WRITERS) as pool, serving(folder, path) as server:
            again, before = sorted(sent - answered), len(answered)
            writers = [pool.submit(write, server.address, again[n::WRITERS]) for n in range(WRITERS)]
            while len(answered) == before and not writers[0].done():
                sleep(0.01)
            sleep(uniform(0, 0.2))
        for writer in writers:
            writer.result()
        mid_write += Path(f"{path}-journal").exists()
        _, coins, entries, kept = standing(path)
        assert answered <= kept <= sent
        assert coins - first_coins == entries - first_entries == len(kept)
    assert not (folder / "errors").read_text()
    print(
        f"{game}: {times} kills, {mid_write} inside a transaction, {len(answered)} answered writes, none lost"
    )


if __name__ == "__main__":
    for game in catalog.GAME_IDS:
        with TemporaryDirectory() as folder:
            kill_during_writes(Path(folder), game, int(sys.argv[1]))
