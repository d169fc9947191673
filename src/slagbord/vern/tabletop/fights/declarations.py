"""Defines Erklæring: what each will do, and with what. Target and place wait until it happens."""

from dataclasses import replace
from typing import Annotated, Any, Self, cast

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, lookup
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg, sentences
from slagbord.vern.narration.rounds import DeclarationCorrected, Declared
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import weapons_in_order
from slagbord.vern.tabletop.command import VernCommand, owned
from slagbord.vern.tabletop.fights.roster import running
from slagbord.vern.tabletop.magic.casting import chosen_spell
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.actions import declare, with_each
from slagbord.vern.tabletop.state.fight import (
    DECLARED_ACTIONS,
    Combatant,
    Declaration,
    DeclaredAction,
    FightState,
    VernWorld,
)

_ARMED = ("attack", "throw", "reload", "pick-up")


def _actions(rules: VernRules) -> dict[str, Row]:
    return DECLARED_ACTIONS | {key: row for key, row in rules.tables.checks.items() if row.phase}


class Declare(VernCommand):
    """Declares an action. With no actor, it is for all the game master's characters who are left."""

    id = "declare"
    title = msg("Declare")
    aliases = ("erklær", "erklæring")
    player_fields = frozenset({"action", "weapon", "two_handed", "spell", "text", "correct"})
    actor: Annotated[str | None, Ask(msg("Who declares"), character=True)] = None
    action: Annotated[
        str | None, Ask(msg("Action"), options={key: row.title for key, row in DECLARED_ACTIONS.items()})
    ] = None
    weapon: Annotated[str | None, Ask(msg("Weapon"))] = None
    two_handed: Annotated[bool | None, Ask(msg("In two hands"))] = None
    spell: Annotated[str | None, Ask(msg("Spell"))] = None
    text: Annotated[str, Ask(msg("What else is done")), Field(max_length=200)] = ""
    correct: Annotated[bool, Ask(msg("Correct a mistaken entry"), rare=True)] = False

    @classmethod
    def ask_for(cls, name: str, rules: Rules[Any]) -> Ask:
        ask = super().ask_for(name, rules)
        if name != "action":
            return ask
        return replace(ask, options={key: row.title for key, row in _actions(rules).items()})

    def checked(self, rules: Rules[Any]) -> Self:
        row = lookup(_actions(rules), self.action or "")
        return VernCommand.checked(self.model_copy(update={"action": row.id}) if row else self, rules)

    def play(self, world: VernWorld, run: Run) -> None:
        fight = running(world)
        for sheet in self._declarers(world):
            if (part := fight.fighters.get(sheet.id)) is None:
                raise RuleError(
                    msg("{name} is not in the fight, and must join it first.", name=sheet.name), "actor"
                )
            self._admit(world, sheet, part)
            declared = self._declaration(world, sheet)
            self._require_allowed(turns.obstacle(world, sheet, declared))
            declare(world, sheet, declared, self._own("two_handed", sheet.two_handed))
            what = turns.worded(world.rules, sheet, declared)
            run.emit((DeclarationCorrected if self.correct else Declared)(sheet.name, what))

    def _declarers(self, world: VernWorld) -> list[VernCharacter]:
        if self.actor:
            return [world.characters[self.actor]]
        rest = [
            turn.who for turn in turns.turns_now(world) if turn.command == "declare" and not turn.who.is_pc
        ]
        if not rest:
            cause = msg("None of the game master's characters is to declare now.")
            raise RuleError(sentences([cause, turns.state_of_play(world, None)]), "actor")
        return rest

    def _admit(self, world: VernWorld, sheet: VernCharacter, part: Combatant) -> None:
        self._require_standing(sheet)
        if part.declared is None:
            due = any(turn.who is sheet and turn.command == "declare" for turn in turns.turns_now(world))
            self._require_now(due, world, sheet, msg("{name} cannot declare now.", name=sheet.name))
            return
        what = turns.worded(world.rules, sheet, part.declared)
        bound = msg("{name} is bound to “{action}”.", name=sheet.name, action=what)
        self._require_now(part.declared.action != "sustain", world, sheet, bound)
        fix = msg("A change of mind is not allowed, but a mistaken entry can be corrected.")
        self.require(self.correct, sentences([bound, fix]), "correct")
        late = msg(
            "The round is under way, so only the game master can correct it, by an override or an undo."
        )
        self.require(not world.get(FightState).begun, sentences([bound, late]), "override")

    def _declaration(self, world: VernWorld, sheet: VernCharacter) -> Declaration:
        action = cast(
            DeclaredAction, self.action or ("cast" if self.spell else "other" if self.text else "attack")
        )
        if (self.spell and action != "cast") or (self.weapon and action not in _ARMED):
            raise InputError(msg("That is two actions. Declare one, with its own weapon or spell."), "action")
        if action == "cast":
            return Declaration(action=action, spell=chosen_spell(self, world, sheet, self.spell))
        if action not in DECLARED_ACTIONS:
            return Declaration(action="other", check=action)
        if action not in _ARMED:
            return Declaration(action=action, text=self.text)
        wished = self._armed(world, sheet, action)
        faults = [turns.obstacle(world, sheet, each) for each in wished]
        if None in faults:
            return wished[faults.index(None)]
        if self.actor is None:
            return Declaration(action="wait")
        possible = tuple(turns.worded(world.rules, sheet, each) for each in turns.may_declare(world, sheet))
        cause = next(filter(None, faults), msg("{name} has no weapon for that.", name=sheet.name))
        raise RuleError(sentences([cause, msg("Declare one of: {actions}.", actions=possible)]), "weapon")

    def _armed(self, world: VernWorld, sheet: VernCharacter, action: DeclaredAction) -> list[Declaration]:
        """List what could be meant, the likeliest first. By default an empty crossbow is reloaded."""
        rules = world.rules
        items = sheet.weapons if action == "pick-up" else weapons_in_order(rules, sheet)
        actions: list[DeclaredAction] = [action] if self.action or self.weapon else [action, "reload"]
        named = owned(rules, sheet, self.weapon) if self.weapon else items
        return with_each(rules, sheet, named, actions, self.two_handed)
