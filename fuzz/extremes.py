"""Input far past the limits, and at them, under a cap on memory and time: `python -m fuzz.extremes`."""

import json
import os
import resource
import shlex
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import tomli_w

from fuzz.findings import cap_memory
from slagbord import catalog
from slagbord.campaigns import create_campaign, write_template
from slagbord.core.rules.house.overlay import rules_under
from slagbord.errors import SlagbordError

MEGABYTES, SECONDS = 2000, {"refused": 10, "either": 60, "accepted": 120}
SHEET = 'game = "vern"\nname = "A"\n'
TEXTS = {
    "plain.toml": SHEET + 'weapons = ["Kniv"]',
    "hp.toml": SHEET + "base_hp = 1_000_000_000",
    "lists.toml": SHEET + "weapons = " + "[" * 10**6,
    "closed.toml": SHEET + "weapons = " + "[" * 300 + "]" * 300,
    "dotted.toml": SHEET + "a." * 10**6 + "a = 1",
    "header.toml": SHEET + "[" + "a." * 10**6 + "a]",
    "rules-lists.toml": "vern = " + "[" * 30_000,
    "rules-closed.toml": "[vern.weapons.kniv]\ntraits = " + "[" * 300 + "]" * 300,
    "rules-dotted.toml": "vern." + "a." * 19_000 + "a = 1",
    "rules-header.toml": "[vern.weapons.kniv." + "a." * 5_000 + "a]",
    "rows.csv": "name,might\n" + "A,1\n" * 10**6,
    "columns.csv": "name" + ",a" * 2 * 10**6,
    "place.csv": "name,weapons.999999999.name\nA,Kniv",
    "blank.csv": "name\n" + "\n" * 4 * 10**6,
    "deep.json": "[" * 10**6,
}
CELLS = "xl/worksheets/sheet1.xml"
BOOKS = {
    "bomb.xlsx": (CELLS, b"</sheetData>", b" " * 10**6, 500),
    "rows.xlsx": (CELLS, b"</sheetData>", b"<row/>" * 10**5, 45),
    "cells.xlsx": (CELLS, b"</row>", b"<c/>" * 10**5, 70),
    "corner.xlsx": (CELLS, b"</sheetData>", b'<row r="999999999"><c r="XFD999999999"><v>1</v></c></row>', 1),
    "styles.xlsx": ("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 10**5, 55),
}
LINES = {
    "refused": [
        "roll " + "1+" * 50_000 + "1",
        "roll " + "(" * 400 + "1" + ")" * 400,
        "odds 10000d1000000",
        "omen check --advantage 100000 --odds",
        "lab duel hp.toml plain.toml",
        "lab fight --side plain.toml --side plain.toml --fights 1000000000000",
        "omen wait --campaign omen --hours 1e9",
        "vern spawn --campaign vern --template Banditt --count 1000000000",
        *(
            f"campaign import vern {name}"
            for name in (*TEXTS, *BOOKS)
            if not name.startswith(("plain", "rules"))
        ),
        *(f"vern test --rules {name}" for name in TEXTS if name.startswith("rules")),
        *(f"campaign restore {name}.json restored" for name in ("deep", "nested")),
    ],
    "either": [
        "omen melee --advantage 50 --opposing-advantage 49 --odds",
        "omen wait --campaign omen --hours 1000 --through --auto",
        *(f"lab audit {game} --rules most-{game}.toml" for game in catalog.GAME_IDS),
    ],
    "accepted": [
        "odds 1000d6 --json",
        "odds 100d20kh50 --json",
        "lab fight --side plain.toml --side plain.toml --fights 20000000",
    ],
}


def numbers_in(value, path=()):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from numbers_in(inner, (*path, key))
    elif type(value) in (int, float):
        yield path


def at_their_maximum(game):
    """Each number in turn is made as large as the house rules accept, while the file has room."""
    tables, section = game.rules().tables.model_dump(mode="json"), {}
    for *steps, key in numbers_in(tables):
        for number in (1000, 100, 50, 20, 12, 10):
            holder = trial = json.loads(json.dumps(section))
            for step in steps:
                holder = holder.setdefault(step, {})
            holder[key] = number
            try:
                rules_under(game, tomli_w.dumps({game.id: trial}))
            except SlagbordError:
                continue
            section = trial
            break
    return tomli_w.dumps({game.id: section})


def lay_out():
    for name, text in TEXTS.items():
        Path(name).write_text(text)
    write_template("plain.xlsx", "vern")
    for name, (part, before, filling, times) in BOOKS.items():
        with ZipFile("plain.xlsx") as plain, ZipFile(name, "w", ZIP_DEFLATED) as book:
            for each in plain.namelist():
                head, mark, tail = plain.read(each).rpartition(before)
                with book.open(each, "w") as file:
                    file.writelines([head, *[filling] * (times if each == part else 0), mark, tail])
    for game in catalog.games():
        with create_campaign(game.id, game.id, demo=True) as campaign:
            export = campaign.export() | {"checksum": None}
        if "audit" in "".join(sys.argv[1:]) or not sys.argv[1:]:
            Path(f"most-{game.id}.toml").write_text(at_their_maximum(game))
    export["journal"][0]["input"]["deep"] = "HERE"
    Path("nested.json").write_text(json.dumps(export).replace('"HERE"', "[" * 900 + "]" * 900))


def as_expected(expected, line):
    def cap():
        cap_memory(MEGABYTES)
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS[expected],) * 2)

    command = [sys.executable, "-m", "slagbord", *shlex.split(line)]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap
    ) as process:
        told = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    ended = {0: "accepted", 2: "refused"}.get(os.waitstatus_to_exitcode(status), "BROKE")
    good = ended != "BROKE" and expected in (ended, "either")
    cost = f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss / 1e3:4.0f} MB"
    last = told.strip().rpartition("\n")[2]
    print(f"{'' if good else 'FAULT':5} {ended:8} {cost}  {line:.50}  {last:.100}", flush=True)
    return good


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["SLAGBORD_HOME"] = folder
        lay_out()
        chosen = [(key, line) for key in LINES for line in LINES[key] if "".join(sys.argv[1:]) in line]
        sys.exit(not all([as_expected(*each) for each in chosen]))  # noqa: C419, as each must run
