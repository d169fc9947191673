"""The keys that `--json` prints, found by playing tour.txt."""

import io
import json
import re
import shlex
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from slagbord.cli import main

HERE = Path(__file__).parent
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "list", dict: "object"}
# Their keys are ids.
_MAPS = {"rulings", "tactics", "meanings", "failed"}
# What they hold is kept by the frozen exports and house rules.
_OPAQUE = {"documents", "journal", "$defs", "properties"}


def keys(value, path=""):
    """Each key's path with its type. A null says only that the key is there."""
    if path:
        yield path if value is None else f"{path}: {_TYPES[type(value)]}"
    name = path.rpartition(".")[2]
    if name in _OPAQUE:
        return
    if isinstance(value, list):
        for each in value:
            yield from keys(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            is_value = name in _MAPS or re.fullmatch(r"[-\d.]+|c[0-9a-f]{10}", key)
            yield from keys(each, f"{path}.{'*' if is_value else key}".lstrip("."))


def run(words):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as error:
        status = main([*words, "--json"])
    assert status == 0, f"{shlex.join(words)}: {error.getvalue()}"
    return json.loads(out.getvalue())


def tour():
    """The words of each line. `GAME: …` is played in that game's campaign."""
    for line in (HERE / "tour.txt").read_text(encoding="utf-8").splitlines():
        if words := shlex.split(line, comments=True):
            if (game := words[0].removesuffix(":")) != words[0]:
                words = [game, *words[1:], f"--campaign={game}.db", "--seed=1"]
            yield words


def command_of(words, paths):
    return max((path for path in paths if ["slagbord", *words][: len(path.split())] == path.split()), key=len)


def facts(paths):
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HERE.parents[1] / "examples", "examples")
        for words in tour():
            subject = command_of(words, paths)
            subject += " --odds" if "--odds" in words else ""
            yield from ((subject, key) for key in keys(run(words)))
