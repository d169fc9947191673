"""Gives and removes conditions by hand."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.effects import conditions
from slagbord.core.effects.model import Duration
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.documents import Name
from slagbord.core.state.world import World
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import msg


class Condition(Command[Any, Any]):
    """A name that has no row in the rules is a label. Without a duration, the row's own holds."""

    id = "condition"
    title = msg("Add or remove a condition")
    player_fields = frozenset({"name", "remove", "rounds", "minutes", "scene"})

    actor: Actor
    name: Annotated[Name, Ask(msg("Condition"))]
    rounds: Annotated[int | None, Ask(msg("Rounds")), Field(ge=1, le=1000)] = None
    minutes: Annotated[int | None, Ask(msg("Minutes")), Field(ge=1, le=1000 * 60)] = None
    scene: Annotated[bool, Ask(msg("Until the scene ends"))] = False
    remove: Annotated[bool, Ask(msg("Remove it"))] = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        character, rules = world.characters[self.actor], world.rules
        given = [each for each in ("rounds", "minutes", "scene") if getattr(self, each)]
        if len(given) + self.remove > 1:
            raise InputError(msg("Give one duration, or remove the condition."), given[-1])
        # What a player does must neither find nor touch a condition that is secret from her.
        known = character.without_secret_conditions() if world.player else character
        held = conditions.held_as(known, rules, self.name)
        if self.remove:
            if held is None:
                raise unknown(msg("Condition"), self.name, known.conditions, "name")
            if world.player and conditions.row_of(rules, held).effects:
                raise RuleError(msg("Only the game master can end a condition that has effects."), "name")
            run.emit(*conditions.lose(character, rules, held, keep_secret=bool(world.player)))
            return
        lasts = Duration(rounds=self.rounds, minutes=self.minutes, scene=self.scene) if given else None
        if world.player and conditions.row_of(rules, self.name).effects:
            raise RuleError(msg("Only the game master can give a condition that has effects."), "name")
        events = conditions.gain(character, rules, self.name, lasts, secret=self.hide == "secret")
        if not events:
            raise RuleError(msg("{name} already has that condition.", name=character.name), "name")
        run.emit(*events)
