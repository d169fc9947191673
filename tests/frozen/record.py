"""Adds what is new in the public surface to surface/: `python -m tests.frozen.record`.

It removes nothing. `--afresh` forgets the record first, which breaks the promise once there is a release.
"""

import argparse
from itertools import groupby
from pathlib import Path

from tests.frozen import commands, library, outputs, routes

FOLDER = Path(__file__).with_name("surface")
PARTS = {
    "python": library.facts,
    "commands": commands.facts,
    "ids": commands.ids,
    "json": lambda: outputs.facts([path for path, _ in commands.walk()]),
    "routes": routes.facts,
}


def read(path):
    """Pairs of a subject, which stands at the margin, and a fact, which is indented under it."""
    found, subject = set(), None
    for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else ():
        if line.startswith(" "):
            found.add((subject, line.strip()))
        else:
            subject = line
    return found


def add(path, facts):
    lines = []
    for subject, group in groupby(sorted(read(path) | set(facts)), key=lambda pair: pair[0]):
        lines += [subject, *(f"  {fact}" for _, fact in group)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def faults(recorded, present):
    """What would break a program written against the record, then what the record lacks."""
    known = {subject for subject, _ in recorded}
    gone = [f"gone or changed: {subject}: {fact}" for subject, fact in sorted(recorded - present)]
    new = sorted(present - recorded)
    return gone + [
        f"{'newly required' if subject in known and fact.endswith(' required') else 'not recorded'}: "
        f"{subject}: {fact}"
        for subject, fact in new
    ]


def additions(recorded, present):
    """Without new demands on old calls, which would break them as surely as a removal."""
    known = {subject for subject, _ in recorded}
    return {pair for pair in present if not (pair[0] in known and pair[1].endswith(" required"))}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afresh", action="store_true")
    afresh = parser.parse_args().afresh
    for name, find in PARTS.items():
        file, found = FOLDER / f"{name}.txt", set(find())
        if afresh:
            file.unlink(missing_ok=True)
        add(file, additions(read(file), found))
        for fault in faults(read(file), found):
            print(fault)
