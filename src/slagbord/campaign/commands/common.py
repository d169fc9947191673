"""The commands that are the same in every game."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.commands import events
from slagbord.campaign.commands.building import SetEditing
from slagbord.campaign.commands.chests import Discard, FillChest, LootFallen, OpenChest
from slagbord.campaign.commands.clock import NewSession, SetClock
from slagbord.campaign.commands.conditions import Condition
from slagbord.campaign.commands.edits import Edit
from slagbord.campaign.commands.encounters import PrepareEncounter, StartEncounter
from slagbord.campaign.commands.experience import GiveExperience
from slagbord.campaign.commands.house_rules import SetHouseRules
from slagbord.campaign.commands.imports import AddCharacters
from slagbord.campaign.commands.pages import ClearScreen, HidePage, RemovePage, ShowPage, WritePage
from slagbord.campaign.commands.positions import LineUp, SetPlace, SetPosition
from slagbord.campaign.commands.presence import Presence
from slagbord.campaign.commands.removal import RemoveCharacter
from slagbord.campaign.commands.settings import SetDifficulty, SetRuling
from slagbord.campaign.commands.sharing import Coins, HandOver, SplitCoins, Stash, Take
from slagbord.campaign.commands.templates import ChangeTemplate
from slagbord.core.actions.free_roll import Totalled, free_odds, roll_freely
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import MAX_NOTES
from slagbord.core.state.world import World
from slagbord.dice import parse
from slagbord.messages import msg

MaybeActor = Annotated[str | None, Ask(msg("Who acts"), character=True)]


class FreeRoll(Command[Any, Any]):
    id = "roll"
    title = msg("Roll free dice")
    player_fields = frozenset({"expression"})
    expression: Annotated[str, Ask(msg("Dice, such as 2d6+1"))]
    actor: MaybeActor = None

    def play(self, world: World[Any, Any], run: Run) -> None:
        expression = parse(self.expression)
        run.emit(Totalled(expression, roll_freely(expression, run)))

    def preview(self, world: World[Any, Any]) -> tuple[list[Line], list[Measure]]:
        return free_odds(parse(self.expression))


class Note(Command[Any, Any]):
    id = "note"
    title = msg("Write a note")
    player_fields = frozenset({"text"})
    text: Annotated[str, Ask(msg("Note")), Field(min_length=1, max_length=MAX_NOTES)]
    actor: MaybeActor = None

    def play(self, world: World[Any, Any], run: Run) -> None:
        run.emit(events.Noted(self.text))


_COMMANDS: tuple[type[Command[Any, Any]], ...] = (
    FreeRoll,
    Note,
    Condition,
    Coins,
    HandOver,
    Take,
    Stash,
    SplitCoins,
    FillChest,
    OpenChest,
    LootFallen,
    Discard,
    SetClock,
    NewSession,
    SetPosition,
    SetPlace,
    LineUp,
    AddCharacters,
    Edit,
    SetEditing,
    GiveExperience,
    Presence,
    RemoveCharacter,
    WritePage,
    ShowPage,
    HidePage,
    RemovePage,
    ClearScreen,
    SetRuling,
    SetDifficulty,
    SetHouseRules,
)
EVERYDAY = {command.id: command for command in _COMMANDS}
_WITH_FOES: dict[str, type[Command[Any, Any]]] = {
    each.id: each for each in (PrepareEncounter, StartEncounter, ChangeTemplate)
}


def commands_of(game: Game[Any], rules: Rules[Any]) -> dict[str, type[Command[Any, Any]]]:
    """List a campaign's commands by id. A group's own check wins over an everyday command."""
    of_game = game.tabletop.commands(rules)
    shared = EVERYDAY | _WITH_FOES if game.tabletop.foes else EVERYDAY
    return {**of_game, **{key: each for key, each in shared.items() if key not in of_game}}
