"""`slagbord serve`: the page, on this computer only."""

import webbrowser
from threading import Thread

import click

from slagbord.messages import msg
from slagbord.text.language import say

_DEFAULT_PORT = 8420


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help=say(msg("The port to listen on. 0 takes any free one.")),
)
@click.option("--no-browser", is_flag=True, help=say(msg("Print the link without opening it.")))
def serve(port: int, no_browser: bool) -> None:
    """Open a page for setting up rolls and seeing their odds."""
    # The web stack is slow to import, and `slagbord --help` loads this module.
    from slagbord.web import server
    from slagbord.web.app import create_app

    with server.listen(port) as listener:
        link = server.link_to(listener)
        click.echo(link)
        click.echo(say(msg("Open the link in a browser on this computer. Press Ctrl+C to stop.")))
        if not no_browser:
            Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.serving(create_app()).run([listener])
