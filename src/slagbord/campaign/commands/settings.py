"""Changes how the group plays: its rulings."""

from typing import Annotated, Any

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Settings
from slagbord.core.state.world import World
from slagbord.messages import msg


class SetRuling(Command[Any, Any]):
    id = "set-ruling"
    title = msg("Change a ruling")
    name: Annotated[str, Ask(msg("Ruling"), table="rulings")]
    option: Annotated[str, Ask(msg("Option"))]

    def play(self, world: World[Any, Any], run: Run) -> None:
        ruling = world.rules.tables.rulings[self.name]
        option, settings = ruling.option(self.option), world.get(Settings)
        settings.rulings[ruling.id] = option
        settings.ruling_defaults[ruling.id] = ruling.default
        run.say("change", msg("{label}: {value}", label=ruling.title, value=ruling.options[option]))
