"""A server of the fuzzer's own, on loopback, with a demo campaign."""

import os
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

from slagbord.web.server_state import ServerState


class Server(NamedTuple):
    process: subprocess.Popen
    address: str


def demo_in(folder, game):
    """The campaign's file, and the tokens of the game master and of a player."""
    server_state = ServerState(folder)
    server_state.create(game, "Fuzz", demo=True)
    path, (link, *_) = server_state.campaign.path, next(iter(server_state.links().values()))
    server_state.close()
    return path, {"game master": server_state.key, "player": link.rpartition("/")[2]}


@contextmanager
def serving(folder, path):
    """What the server complains of is added to the folder's `errors`."""
    command = [sys.executable, "-m", "slagbord", "serve", path, "--port=0", "--no-browser"]
    environment = os.environ | {"SLAGBORD_HOME": str(folder)}
    with (
        (folder / "errors").open("a") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment
        ) as process,
    ):
        try:
            yield Server(process, process.stdout.readline().partition("/join/")[0])
        finally:
            process.kill()
