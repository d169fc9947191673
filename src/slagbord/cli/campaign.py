"""`slagbord campaign`: one command for each thing that is done to a campaign in any game."""

import click

from slagbord.cli import campaign_files, campaign_play, campaign_sheets, campaign_state, house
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
        campaign_files.demo,
        campaign_files.new,
        campaign_sheets.template,
        campaign_sheets.import_sheets,
        campaign_state.show_state,
        campaign_state.edit,
        campaign_state.rulings,
        house.house_rules,
        campaign_play.log,
        campaign_play.undo,
        campaign_play.redo,
        campaign_play.answer,
        campaign_play.cancel,
        campaign_files.backup,
        campaign_sheets.export_sheets,
        campaign_sheets.export_log,
        campaign_files.export,
        campaign_files.restore,
    ],
)
