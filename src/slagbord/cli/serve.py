"""`slagbord serve`: the table, on this computer only until players are invited."""

import gc
import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from slagbord.cli.rules_in_use import given_house_rules, rules_option
from slagbord.errors import SlagbordError
from slagbord.messages import msg
from slagbord.text.language import say

if TYPE_CHECKING:
    from slagbord.web.server_state import ServerState

_DEFAULT_PORT = 8420
_SWITCH_SECONDS = 0.0005
_COLLECTION_THRESHOLDS = 10_000, 10, 100
"""An action leaves little garbage, so the search for it can be seldom. Each is a pause."""


@click.command(
    params=[rules_option()],
    help=say(msg("Open the table in a browser, with the campaign in FILE or a choice of campaigns.")),
)
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help=say(msg("The port to listen on. 0 takes any free one.")),
)
@click.option("--no-browser", is_flag=True, help=say(msg("Print the link without opening it.")))
@click.option("--lan", is_flag=True, help=say(msg("Invite players on the local network from the start.")))
def serve(file: Path | None, port: int, no_browser: bool, lan: bool) -> None:
    # The web stack is slow to import, and `slagbord --help` loads this module.
    from slagbord.web import server
    from slagbord.web.app import create_app
    from slagbord.web.server_state import ServerState

    server_state = ServerState(house_rules=given_house_rules())

    def announce() -> None:
        click.echo(server_state.link)
        if lan:
            _invite(server_state)
        click.echo(
            say(msg("The first link is the game master's: keep it to yourself. Press Ctrl+C to stop."))
        )
        if file is not None and server_state.house_rules:
            click.echo(
                say(msg("--rules holds in the roller and the lab. The campaign keeps its own house rules."))
            )
        # What is loaded by now stays. Searching it for garbage would cause the longest pauses.
        gc.freeze()
        gc.set_threshold(*_COLLECTION_THRESHOLDS)
        if not no_browser:
            Thread(target=webbrowser.open, args=(server_state.link,), daemon=True).start()

    with server.listen(port) as listener:
        if file is not None:
            server_state.open(file)
        # A thread that works out long odds must soon give way to those that serve the table.
        sys.setswitchinterval(_SWITCH_SECONDS)
        server.serving(create_app(server_state), announce).run([listener])


def _invite(server_state: "ServerState") -> None:
    """Open the table to the network, and print each player's link and the table's."""
    try:
        server_state.invite()
        links = server_state.links() if server_state.campaign else {}
        code = server_state.table_link() if server_state.campaign else None
        characters = server_state.campaign.world().characters if server_state.campaign else {}
    except SlagbordError as error:
        click.echo(say(error.message), err=True)
        return
    for character, (link, *_) in links.items():
        click.echo(say(msg("{label}: {value}", label=characters[character].name, value=link)))
    if code:
        click.echo(say(msg("{label}: {value}", label=msg("Join the table"), value=code)))
    if code and (others := server_state.addresses[1:]):
        hint = msg(
            "This computer is also on {addresses}. If the phones are there, choose it under Players.",
            addresses=", ".join(others),
        )
        click.echo(say(hint))
