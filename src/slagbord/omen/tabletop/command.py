"""Defines what all of OMEN's commands share."""

from abc import abstractmethod
from typing import Annotated, Any

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Command
from slagbord.messages import msg, sentences, with_hint
from slagbord.omen.rules.tables import OmenTables
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.procedures.harm import harm_told
from slagbord.omen.tabletop.procedures.turns import hindrance, spend, what_is_open
from slagbord.omen.tabletop.state.fight import HANDLING, FightState, fighters

Target = Annotated[str | None, Ask(msg("Target"), character=True)]


def _require_open(
    command: Command[Any, Any], world: OmenWorld, character: OmenCharacter, action: str
) -> None:
    if reason := hindrance(world, character, action):
        command.require(False, sentences([reason, what_is_open(world, character)]), "actor")


def pay_for_handling(
    command: Command[Any, Any], world: OmenWorld, run: Run, character: OmenCharacter
) -> None:
    """Charge a fighter for using, readying or handing over an item.

    It is free with an override, and when the game master does it for someone who cannot pay now.
    """
    if world.player:
        bound = world.get(FightState).of(character.id) is not None
    else:
        bound = not hindrance(world, character, HANDLING)
    if bound and command.override is None:
        _require_open(command, world, character, HANDLING)
        spend(world, run, character, HANDLING)


class OmenCommand(Command[OmenTables, OmenCharacter]):
    def play(self, world: OmenWorld, run: Run) -> None:
        with harm_told(world, run):
            self.act(world, run)
        fight = world.get(FightState)
        if side_turn := fight.side_turn_of(self.actor_id):
            named = (each.id for each in self.involved(world.characters, world.rules) if fight.of(each.id))
            side_turn.targets = sorted({*side_turn.targets, *named} - {side_turn.id})

    @abstractmethod
    def act(self, world: OmenWorld, run: Run) -> None:
        """Change the world. Skada, Utmattning, Blodförlust and condition are told for it afterwards."""

    def require_standing(self, world: OmenWorld, character: OmenCharacter) -> None:
        refusal = msg("{name} is down (Sänkt) and cannot act until healed.", name=character.name)
        self.require(not character.is_down(world.rules), refusal, "actor")

    def require_open(self, world: OmenWorld, character: OmenCharacter, action: str) -> None:
        _require_open(self, world, character, action)

    def require_peace(self, world: OmenWorld) -> None:
        refusal = with_hint(msg("That takes longer than a fight allows. End the fight first."), "end-fight")
        actor = world.characters.get(self.actor_id or "")
        # To a player, a fight among the hidden is none.
        known = (each is actor or not (each.hidden and actor and actor.is_pc) for _, each in fighters(world))
        self.require(not any(known), refusal)

    def require_draft(self, world: OmenWorld, ruling: str) -> None:
        title = world.rules.tables.rulings[ruling].title
        refusal = with_hint(
            msg("That is a draft rule, and it is off. Turn on the ruling “{ruling}”.", ruling=title),
            f"{ruling}=on",
        )
        self.require(world.rules.ruling(ruling) == "on", refusal)
