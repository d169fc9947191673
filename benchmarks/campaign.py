"""Opening a campaign and making one action, with a long journal and a short: `python -m benchmarks.campaign`.

It is measured inside one process, because starting Python would hide any difference.
"""

import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import race
from slagbord import catalog
from slagbord.campaign.storage.store import Store
from slagbord.campaigns import Coins, create_campaign, open_campaign

SHORT, LONG = 1_000, 100_000
AT_MOST = 1.5


def played(path, entries):
    """One real action is repeated, with a request id each time. Every tenth entry is an undo."""
    with create_campaign(path, catalog.GAME_IDS[0], demo=True) as campaign:
        action = campaign.do(Coins(actor=campaign.show().characters[0].name, amount=1))
        undo, store = campaign.undo(), Store(campaign.database)
        with campaign.database.transaction():
            for number in range(undo.number + 1, entries + 1):
                takes_back = number % 10 == 0 and number > undo.number + 1
                entry = store.append(undo.model_copy(update={"target": number - 1}) if takes_back else action)
                store.note_request(f":{number}", entry)
        assert campaign.log(1)[0].number == entries
    return path


def act(path):
    with open_campaign(path) as campaign:
        name, request = campaign.show().characters[0].name, f"after {campaign.log(1)[0].number}"
        campaign.do(Coins(actor=name, amount=1), request=request)


def undo_and_redo(path):
    with open_campaign(path) as campaign:
        campaign.undo()
        campaign.redo()


def peak_of_python(path):
    tracemalloc.start()
    act(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _own_peak(path):
    act(path)
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def peak_of_process(path):
    """SQLite's memory too, in a fresh process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_own_peak, path).result()


def measures(long, short):
    for name, work in (("Open and act", act), ("Open, undo and redo", undo_and_redo)):
        seconds = race(lambda work=work: work(long), lambda work=work: work(short), repeats=30)
        yield f"{name}: time", "ms", *(each * 1e3 for each in seconds)
    yield "Open and act: Python's peak memory", "kB", peak_of_python(long) / 1e3, peak_of_python(short) / 1e3
    if sys.platform == "linux":
        yield (
            "Open and act: the process's peak",
            "MB",
            peak_of_process(long) / 1e6,
            peak_of_process(short) / 1e6,
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        rows = list(measures(played(Path(folder, "long"), LONG), played(Path(folder, "short"), SHORT)))
    print(f"| Work | {LONG:,} entries | {SHORT:,} entries | Ratio | Target |\n|---|---|---|---|---|")
    for work, unit, long, short in rows:
        verdict = f"at most {AT_MOST}×: {'met' if long <= AT_MOST * short else 'MISSED'}"
        print(f"| {work} | {long:.1f} {unit} | {short:.1f} {unit} | {long / short:.2f}× | {verdict} |")
    sys.exit(any(long > AT_MOST * short for _, _, long, short in rows))
