"""Processor time and peak memory at the usual size and at ten times that: `python -m benchmarks.large`.

Each measurement has a fresh process, and a first run at the smallest size pays for imports and caches.
The memory is that of the whole process. Needs Linux.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from slagbord import balance, catalog
from slagbord.campaign.exchange import exports
from slagbord.campaign.storage.store import Store
from slagbord.campaigns import AddCharacters, Coins, Edit, create_campaign, open_campaign, restore_campaign
from slagbord.web.app import create_app
from slagbord.web.server_state import ServerState

LARGE = 10
CHARACTERS, ENTRIES, ROWS, HOURS, FIGHTERS = 10, 1_000, 48, 100, 4


def peopled(folder, game, characters, entries=0):
    """Copies of the demo's first character. One real entry is repeated to fill the log."""
    with create_campaign(folder / "demo", game, demo=True) as demo:
        sheet = demo.show().characters[0].model_dump(mode="json", exclude={"id"})
    campaign = create_campaign(folder / "campaign", game)
    kinds = enumerate(islice(cycle(("pc", "npc")), characters))
    campaign.do(AddCharacters(sheets=tuple(sheet | {"name": f"N{n}", "kind": kind} for n, kind in kinds)))
    entry, store = campaign.do(Coins(actor="N0", amount=1)), Store(campaign.database)
    with campaign.database.transaction():
        for _ in range(entries):
            store.append(entry)
    return campaign


def at_the_table(folder, game, scale):
    """Twenty actions in a fight of everyone, each followed by the game master's page."""
    from fastapi.testclient import TestClient

    with peopled(folder, game, CHARACTERS * scale, ENTRIES * scale) as campaign:
        campaign.do(campaign.commands()["start-fight"](), seed=1)
    (server_state := ServerState(folder)).open(campaign.path)
    headers = {"Authorization": f"Bearer {server_state.key}"}
    client = TestClient(create_app(server_state), base_url="http://127.0.0.1", headers=headers)

    def play():
        for _ in range(20):
            client.post(f"/api/commands/{game}/coins", json={"actor": "N0", "amount": 1}).raise_for_status()
            client.get("/table").raise_for_status()

    return play


def importing(ending, folder, game, scale):
    peopled(folder, game, ROWS * scale).export_sheets(sheets := folder / f"sheets.{ending}")
    return partial(create_campaign(folder / "empty", game).import_sheets, sheets)


def exporting_and_restoring(folder, game, scale):
    peopled(folder, game, CHARACTERS * scale, ENTRIES * scale).close()

    def there_and_back():
        with open_campaign(folder / "campaign") as campaign:
            exports.write(exports.exported(campaign.database), folder / "export")
        restore_campaign(folder / "export", folder / "restored")

    return there_and_back


def time_skip(more_hours, folder, game, scale):
    """Everyone has taken a dose, so that each has a clock running."""
    campaign = peopled(folder, game, CHARACTERS * (1 if more_hours else scale))
    commands = campaign.commands()
    for each in campaign.show().characters:
        campaign.do(Edit(actor=each.name, changes={"health": 10_000}))
        campaign.do(
            commands["dose"](actor=each.name, extract="poison", hours=1000, override="A trap"), seed=1
        )
    return partial(
        campaign.do, commands["wait"](hours=HOURS * (scale if more_hours else 1), through=True), seed=1
    )


def lab_fight(folder, game, scale):
    side = peopled(folder, game, FIGHTERS * scale).show().characters
    return partial(balance.fight, side[::2], side[1::2], game=game, fights=10_000, seed=1, workers=1)


CASES = [
    (f"{name}, {game}", prepare, game)
    for name, prepare in (
        (f"20 actions and pages; {CHARACTERS} characters, {ENTRIES:,} entries", at_the_table),
        (f"Export and restore; {CHARACTERS} characters, {ENTRIES:,} entries", exporting_and_restoring),
        (f"Import {ROWS} rows of CSV", partial(importing, "csv")),
        (f"Import {ROWS} rows of xlsx", partial(importing, "xlsx")),
        (f"10,000 fights of {FIGHTERS} fighters", lab_fight),
    )
    for game in catalog.GAME_IDS
] + [
    (f"Skip {HOURS} hours, by the hours", partial(time_skip, True), "omen"),
    (f"Skip time for {CHARACTERS} characters, by the characters", partial(time_skip, False), "omen"),
]


def measured(prepare, game, scale):
    for size in (1, scale):
        with TemporaryDirectory() as folder:
            work = prepare(Path(folder), game, size)
            start = process_time()
            work()
            seconds = process_time() - start
    return seconds, int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1e3


if __name__ == "__main__":
    print(f"| Usual work | Usual | {LARGE} times the size | Time ratio |\n|---|---|---|---|")
    for name, prepare, game in (each for each in CASES if "".join(sys.argv[1:]) in each[0]):
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            usual, large = (pool.submit(measured, prepare, game, scale).result() for scale in (1, LARGE))
        sizes = " | ".join(f"{seconds:.3f} s, {megabytes:.0f} MB" for seconds, megabytes in (usual, large))
        print(f"| {name} | {sizes} | {large[0] / usual[0]:.1f}× |", flush=True)
