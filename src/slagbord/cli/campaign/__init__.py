"""`slagbord campaign`: one command for each thing that is done to a campaign in any game."""

import click

from slagbord.cli import house
from slagbord.cli.campaign import adventures, files, log, play, sheets, state
from slagbord.errors import unknown
from slagbord.messages import msg
from slagbord.text.language import say


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name.casefold() not in self.commands:
            raise unknown(msg("Command"), cmd_name, self.commands)
        return self.commands[cmd_name.casefold()]


campaign = _Commands(
    "campaign",
    help=say(msg("Make, show, edit and keep a campaign file.")),
    commands=[
        files.demo,
        files.new,
        sheets.template,
        sheets.import_sheets,
        adventures.import_adventure,
        state.show_state,
        state.edit,
        state.rulings,
        house.house_rules,
        log.log,
        log.recap,
        play.undo,
        play.redo,
        play.answer,
        play.cancel,
        files.backup,
        sheets.export_sheets,
        sheets.export_log,
        adventures.export_adventure,
        files.export,
        files.restore,
    ],
)
