"""`slagbord GAME ACTION`: one command for each of a game's rolls, campaign actions and listings."""

from functools import partial
from typing import Any

import click

from slagbord.cli.flags import ModelCommand, json_switch
from slagbord.cli.output import print_json, show
from slagbord.cli.rolls import roll_command
from slagbord.cli.rules_in_use import campaign_rules_option, rules_in_use, rules_option
from slagbord.core.game import Game, Listing
from slagbord.core.rules.tables import Row, find, lookup
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.text.tables import json_value, listing_view

# Their input is files and pairs, which flags cannot hold.
_UNDER_CAMPAIGN = {"import": "import", "edit": "edit", "set-house-rules": "house-rules"}


class GameCommands(click.Group):
    def __init__(self, game: Game[Any]) -> None:
        super().__init__(
            game.id,
            params=[rules_option()],
            help=say(msg("Rolls, odds and campaign actions of {game}.", game=game.name)),
        )
        self._game = game

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._headings())

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Find the command to run.

        The campaign code is loaded only if the words typed go beyond what a command takes without it.
        """
        if heading := lookup(self._rolls() | self._listings(), args[0]):
            command = self._standalone(heading)
            known = {name for param in command.params for name in (*param.opts, *param.secondary_opts)}
            typed = {word.partition("=")[0] for word in args[1:] if word.startswith("--") or word == "-h"}
            if typed <= known:
                return args[0], command, args[1:]
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from slagbord.cli.campaign_play import campaign_command

        heading = lookup(self._rolls(), cmd_name) or find(self._headings(), cmd_name, msg("Command"))
        if heading.id in _UNDER_CAMPAIGN:
            from slagbord.cli.campaign import campaign

            return campaign.commands[_UNDER_CAMPAIGN[heading.id]]
        if heading.id in self._campaign_actions():
            return campaign_command(self._game, heading)
        return self._standalone(heading)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rolls = self._rolls()
        actions = {key: heading for key, heading in self._campaign_actions().items() if key not in rolls}
        for title, headings in (
            (msg("Rolls"), rolls),
            (msg("Campaign actions, with --campaign FILE"), actions),
            (msg("Listings"), self._listings()),
        ):
            if headings:
                with formatter.section(say(title)):
                    formatter.write_dl([(key, say(heading.title)) for key, heading in headings.items()])

    def _headings(self) -> dict[str, Row]:
        return self._listings() | self._campaign_actions() | self._rolls()

    def _rolls(self) -> dict[str, Row]:
        rules = rules_in_use(self._game)
        return {key: action.heading(rules) for key, action in self._game.actions(rules).items()}

    def _campaign_actions(self) -> dict[str, Row]:
        from slagbord.campaign.commands.common import commands_of

        rules = rules_in_use(self._game)
        return {key: command.heading(rules) for key, command in commands_of(self._game, rules).items()}

    def _listings(self) -> dict[str, Row]:
        listings = self._game.listings.items()
        return {key: Row(id=key, label=listing.title, aliases=listing.terms) for key, listing in listings}

    def _standalone(self, heading: Row) -> click.Command:
        if listing := self._game.listings.get(heading.id):
            callback = partial(self._list, heading.id, listing)
            return ModelCommand(
                heading.id,
                params=[rules_option(), campaign_rules_option(), json_switch()],
                callback=callback,
                help=say(listing.title),
            )
        return roll_command(self._game, heading)

    def _list(self, key: str, listing: Listing[Any], as_json: bool) -> None:
        rows = listing.rows(rules_in_use(self._game))
        if as_json:
            print_json({key: [{name: json_value(value) for name, value in row.items()} for row in rows]})
        else:
            show(listing_view(listing.columns, rows))
