"""Changes how the group plays: its rulings, and who gives a check its difficulty."""

from typing import Annotated, Any

from slagbord.campaign.commands import events
from slagbord.campaign.world import game_of
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, find
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Settings
from slagbord.core.state.world import World
from slagbord.messages import Message, msg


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
        run.emit(events.SettingChanged(ruling.title, ruling.options[option]))


_WITHOUT_STANDING = {
    "ask": Row(id="ask", label=msg("The game master is asked each time")),
    "players": Row(id="players", label=msg("The players give their own")),
}


class SetDifficulty(Command[Any, Any]):
    """Says where a check gets its difficulty from when it is given none."""

    id = "set-difficulty"
    title = msg("Set a standing difficulty")

    to: Annotated[str, Ask(msg("Difficulty"))]

    @staticmethod
    def options(game: Game[Any], rules: Rules[Any]) -> dict[str, Row]:
        return {**_WITHOUT_STANDING, **game.tabletop.difficulties(rules)}

    @classmethod
    def in_force(cls, world: World[Any, Any]) -> Message:
        settings, options = world.get(Settings), cls.options(game_of(world), world.rules)
        otherwise = options["players" if settings.players_set_difficulty else "ask"]
        return options.get(settings.standing_difficulty or "", otherwise).title

    def play(self, world: World[Any, Any], run: Run) -> None:
        settings, options = world.get(Settings), self.options(game_of(world), world.rules)
        row = find(options, self.to, msg("Difficulty"), "to")
        settings.standing_difficulty = None if row.id in _WITHOUT_STANDING else row.id
        settings.players_set_difficulty = row.id == "players"
        run.emit(events.SettingChanged(msg("Difficulty"), row.title))
