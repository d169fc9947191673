"""Replays each recorded game in this folder, in an empty folder with the files of the folder of its name.

`# ` starts a comment. `$ slagbord …` must succeed and `! slagbord …` must be refused. The indented lines
after a command must appear in its output, in order. Runs of spaces count as one.
"""

import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest


class Move(NamedTuple):
    line: int
    words: list[str]
    refused: bool
    expected: list[str]


def collapsed(text):
    return " ".join(text.split())


def moves_in(text):
    moves = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith(("$ slagbord ", "! slagbord ")):
            moves.append(Move(number, shlex.split(line)[2:], line[0] == "!", []))
        elif line.strip() and not line.startswith("#"):
            assert line[0].isspace() and moves, f"line {number} is no comment, command or expected output"
            moves[-1].expected.append(collapsed(line))
    assert moves, "there is no command"
    return moves


def replay(text, cli):
    for move in moves_in(text):
        ran = cli.run("", *move.words)
        told = f"line {move.line}: slagbord {shlex.join(move.words)}\n{ran.out}{ran.err}"
        assert (ran.status != 0) == move.refused, told
        rest = collapsed(ran.err if move.refused else ran.out)
        for expected in move.expected:
            assert expected in rest, f"“{expected}” is missing or out of order at {told}"
            rest = rest.partition(expected)[2]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Wrapping would interleave the columns of a table.
    monkeypatch.setenv("COLUMNS", "1000")


@pytest.mark.parametrize("record", sorted(Path(__file__).parent.glob("*.txt")), ids=lambda path: path.stem)
def test_recorded_game(record, cli, tmp_path):
    if record.with_suffix("").is_dir():
        shutil.copytree(record.with_suffix(""), tmp_path, dirs_exist_ok=True)
    replay(record.read_text(encoding="utf-8"), cli)


@pytest.mark.parametrize(
    "record",
    [
        "$ slagbord roll 2d6 --dice 1,2\n  = 4",
        "$ slagbord roll 2d6 --dice 1,2\n  typed\n  2d6 = 3",
        "$ slagbord roll 2d6 --dice 7",
        "! slagbord roll 2d6",
        "$ slagbord roll 2d6\nslagbord roll 2d6",
        "# nothing",
    ],
)
def test_a_wrong_record_fails(record, cli):
    replay(
        "# right\n$ slagbord roll '2d6' --dice 1,2\n  2d6   = 3\n  typed\n! slagbord roll d6 --dice 7\n  7",
        cli,
    )
    with pytest.raises(AssertionError):
        replay(record, cli)
