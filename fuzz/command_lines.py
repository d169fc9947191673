"""Odd values for every argument and flag of every command: `python -m fuzz.command_lines SECONDS`."""

import io
import os
import shutil
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

import click

from fuzz.findings import WORDS, Findings, cap_memory
from slagbord import catalog, cli
from slagbord.campaigns import create_campaign

PATHS = ["folder", "fifo", "fifo.toml", "folder.csv", "missing/file.csv", "loop", "empty.toml", "."]
PATHS += ["a\0.toml", "\udcff.csv", "x" * 300 + ".md", "empty.toml/below.xlsx"]


def leaves(command, context, words=()):
    if not isinstance(command, click.Group):
        yield words, command
        return
    for name in command.list_commands(context):
        if name != "serve":  # It would not return.
            yield from leaves(command.get_command(context, name), context, (*words, name))


def lay_out():
    """Odd files, and for each game the values with which a command gets past its first checks."""
    for name in ("folder", "folder.csv"):
        Path(name).mkdir()
    for name in ("fifo", "fifo.toml"):
        os.mkfifo(name)
    Path("loop").symlink_to("loop")
    Path("empty.toml").touch()
    for game in catalog.GAME_IDS:
        with create_campaign(game, game, demo=True) as campaign:
            actor, *_, target = (each.name for each in campaign.show().characters)
            campaign.export_sheets(sheet := f"{game}.toml", names=[actor])
            campaign.export(f"{game}.json")
        yield game, {"game": game, "actor": actor, "target": target, "export": f"{game}.json", "": sheet}


def line_for(words, command, games, random):
    game = words[0] if words[0] in games else random.choice(list(games))
    usual = {"file": "played", "campaign": "played", "expression": "2d6", "fights": "50"} | games[game]
    shutil.copy(game, "played")
    odd, line = random.choice(command.params), list(words)
    in_campaign = random.random() < 0.7 and words[0] in games
    for param in command.params:
        name = param.opts[0].lstrip("-").replace("_id", "").removesuffix("s" * (param.name == "expressions"))
        wanted = name == "fights" or (in_campaign and name in ("campaign", "actor", "target"))
        if getattr(param, "is_flag", False):
            line += param.opts[:1] * (random.random() < 0.15)
        elif param is odd or param.required or wanted or isinstance(param, click.Argument):
            value = usual.get(name, "1" if words[0] in games else usual[""])
            if param is odd:
                value = random.choice([*WORDS, *PATHS])
            line += [value] if isinstance(param, click.Argument) else [f"{param.opts[0]}={value}"]
    return line


def run(line):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = cli.main(line)
    err.seek(0)
    told = err.read()
    assert not status or told.strip(), "a failure without a message"
    assert "\x1b" not in told, "a terminal's escape in a message"
    return status


if __name__ == "__main__":
    cap_memory()
    findings, random = Findings(), Random()
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["SLAGBORD_HOME"], sys.stdin = folder, io.StringIO()
        with click.Context(root := cli._root()) as context:
            commands = list(leaves(root, context))
        games, end = dict(lay_out()), monotonic() + int(sys.argv[1])
        while monotonic() < end:
            words, command = random.choice(commands)
            line = line_for(words, command, games, random)
            if words[-1] in ("audit", "tournament") and random.random() < 0.8:
                continue  # Their work is long when the odd value is accepted.
            with findings.trying([word[:40] for word in line]):
                findings.refused += bool(run(line))
    print(f"{len(commands)} commands")
    sys.exit(findings.status())
