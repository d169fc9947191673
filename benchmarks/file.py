"""The cost of a long campaign: `python -m benchmarks.file [memory|wait|growth]`. Needs Linux.

memory  The peak of a fresh process that exports, restores or writes the story, at two lengths of the log.
wait    An action through a real server, alone and while an export, a story or a restore runs.
growth  The bytes that an action adds to the file, when every character has notes of the greatest length.
"""

import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import redirect_stdout
from io import StringIO
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from uuid import uuid4

import httpx

from fuzz.serving import serving
from slagbord import catalog
from slagbord.campaign.storage.store import Store
from slagbord.campaigns import Coins, Edit, create_campaign
from slagbord.cli import main
from slagbord.core.state.documents import MAX_NOTES
from slagbord.core.state.world import Change
from slagbord.web.home import Home

SHORT, LONG = 5_000, 50_000
ACTIONS = 200


def prose(chance, length):
    """Random words, which compress worse than real ones."""
    words = (
        "".join(chance.choices("abcdefghijklmnoprstuvyåäö", k=chance.randint(2, 9))) for _ in range(length)
    )
    return " ".join(words)[:length]


def demo_with_notes(path, game):
    campaign, chance = create_campaign(path, game, demo=True), random.Random(1)
    campaign.database.connection.execute("PRAGMA synchronous = OFF")
    for each in campaign.show().characters:
        campaign.do(Edit(actor=each.name, changes={"notes": prose(chance, MAX_NOTES - 10 * ACTIONS)}))
    return campaign


def attacks(campaign, count):
    """The demo's first character attacks a foe. The sheets are put back each time, outside the log."""
    cast = campaign.show().characters
    actor, target = cast[0].name, next(each.name for each in cast if not each.is_pc and not each.hidden)
    attack = campaign.command({"omen": "melee"}.get(campaign.game.id, "attack"))
    fresh = (store := Store(campaign.database)).documents()
    for seed in range(count):
        yield campaign.do(attack(actor=actor, target=target, override="x"), seed=seed, request=str(uuid4()))
        with campaign.database.transaction():
            store.write({key: Change(None, fresh.get(key)) for key in store.documents()})


def long_campaign(path, entries):
    """Twenty real attacks and as many changes of coins, repeated."""
    with create_campaign(path, "vern", demo=True) as campaign:
        name, store = campaign.show().characters[0].name, Store(campaign.database)
        played = [*attacks(campaign, 20), *(campaign.do(Coins(actor=name, amount=1)) for _ in range(20))]
        with campaign.database.transaction():
            for entry in islice(cycle(played), entries - campaign.log(1)[0].number):
                store.append(entry)
    return path


def _run(words):
    with redirect_stdout(StringIO()):
        assert main(["campaign", *map(str, words)]) == 0
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1e3


def peak(*words):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_run, words).result()


def memory(folder):
    files = [long_campaign(folder / str(entries), entries) for entries in (LONG, SHORT)]
    for work, words in (
        ("Export", ("export", "{}", "{}.json")),
        ("Restore", ("restore", "{}.json", "{}.restored")),
        ("Story", ("export-log", "{}", "{}.md")),
    ):
        long, short = (peak(*(word.format(file) for word in words)) for file in files)
        figures = f"{long:.0f} MB at {LONG:,} entries, {short:.0f} MB at {SHORT:,}"
        yield f"{work}: peak memory", figures, long / short, 1.5, "×"


def wait(folder):
    path = long_campaign(folder / "campaign", SHORT)
    peak("export", path, folder / "export")
    headers = {"Authorization": f"Bearer {Home(folder).key()}"}
    with (
        serving(folder, path) as server,
        httpx.Client(base_url=server.address, headers=headers, trust_env=False, timeout=300) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        name = client.get("/api/characters").json()[0]["name"]

        def act():
            sleep(0.02)
            start = perf_counter()
            client.post("/api/commands/vern/coins", json={"actor": name, "amount": 1}).raise_for_status()
            return (perf_counter() - start) * 1e3

        def download(route):
            with client.stream("GET", route) as reply:
                sum(map(len, reply.raise_for_status().iter_raw()))

        def restore():
            words = ["campaign", "restore", folder / "export", folder / "restored"]
            subprocess.run([sys.executable, "-m", "slagbord", *words], check=True, capture_output=True)

        act()
        for work, *job in (
            ("an export", download, "/table/export"),
            ("a story", download, "/table/log.md"),
            ("a restore", restore),
        ):
            usual, running, during = [act() for _ in range(100)], pool.submit(*job), []
            while not running.done():
                during.append(act())
            running.result()
            busy, idle = (quantiles(each, n=20, method="inclusive")[-1] for each in (during, usual))
            figures = (
                f"{busy:.0f} ms against {idle:.0f} ms; the longest of {len(during)} took {max(during):.0f} ms"
            )
            yield f"An action during {work}, 95th percentile", figures, busy / idle, 5, "×"


def typing(campaign, count):
    """Each save adds a word to the longest note, and sends the whole note as a page does."""
    who, chance = campaign.show().characters[0], random.Random(2)
    notes = who.notes
    for _ in range(count):
        before, notes = notes, f"{notes} {prose(chance, 8)}"
        save = Edit(actor=who.name, changes={"notes": notes}, expected={"notes": before}, autosave=True)
        yield campaign.do(save, request=str(uuid4()))


def growth(folder):
    for game in catalog.GAME_IDS:
        for work, play in (("an attack", attacks), ("a save of a note", typing)):
            with demo_with_notes(folder / f"{game} {work}", game) as campaign:
                before = campaign.path.stat().st_size
                count = len(list(play(campaign, ACTIONS)))
                added = (campaign.path.stat().st_size - before) / 1e3
            yield f"Growth by {work}, {game}", f"{added:.0f} kB in {count}", added / count, 1.5, " kB"


if __name__ == "__main__":
    print("| Work | Measured | Result | Target |\n|---|---|---|---|")
    missed = False
    for part in (each for each in (growth, wait, memory) if "".join(sys.argv[1:]) in each.__name__):
        with TemporaryDirectory() as folder:
            for work, figures, result, most, unit in part(Path(folder)):
                missed |= result > most
                verdict = f"at most {most}{unit}: {'met' if result <= most else 'MISSED'}"
                print(f"| {work} | {figures} | {result:.2f}{unit} | {verdict} |", flush=True)
    sys.exit(missed)
