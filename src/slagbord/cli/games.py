"""`slagbord GAME ACTION`: one command for each of a game's actions and listings."""

from functools import partial
from typing import Any

import click

from slagbord.cli.flags import ModelCommand, json_switch
from slagbord.cli.output import print_json, show
from slagbord.cli.rolls import roll_command
from slagbord.core.game import Game, Listing
from slagbord.core.tables import Row, find
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.text.tables import json_value, listing_view


class GameCommands(click.Group):
    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game.id, help=say(msg("Rolls and odds of {game}.", game=game.name)))
        self._game = game

    def _headings(self) -> dict[str, Row]:
        rules = self._game.rules()
        headings = {key: action.heading(rules) for key, action in self._game.actions(rules).items()}
        return headings | {
            key: Row(id=key, label=listing.title) for key, listing in self._game.listings.items()
        }

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._headings())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        heading = find(self._headings(), cmd_name, msg("Command"))
        if listing := self._game.listings.get(heading.id):
            callback = partial(self._list, heading.id, listing)
            return ModelCommand(
                heading.id, params=[json_switch()], callback=callback, help=say(listing.title)
            )
        return roll_command(self._game, heading)

    def _list(self, key: str, listing: Listing[Any], as_json: bool) -> None:
        rows = listing.rows(self._game.rules())
        if as_json:
            print_json({key: [{name: json_value(value) for name, value in row.items()} for row in rows]})
        else:
            show(listing_view(listing.columns, rows))
