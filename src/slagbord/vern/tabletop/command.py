"""Holds what Vern's commands share: whose turn it is, whom to aim at, and the game master's last word."""

from collections.abc import Iterable
from typing import Annotated, Generic

from pydantic import BeforeValidator

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Command, P, RollCommand
from slagbord.dice.distribution import Distribution
from slagbord.errors import unknown
from slagbord.messages import Message, msg, sentences, verbatim
from slagbord.vern.narration.trials import ResultDecided, TestCalled, Tested, tell_trial
from slagbord.vern.rolls.trials import Keywords, trial_odds
from slagbord.vern.rules.tables import VernRules, VernTables
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import weapons_called
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.harm import steady
from slagbord.vern.tabletop.state.fight import Declaration, FightState, VernWorld

Names = Annotated[tuple[str, ...], BeforeValidator(lambda one: (one,) if isinstance(one, str) else one)]
Ruled = Annotated[
    str | None,
    Ask(
        msg("Decide the result without a roll"),
        options={"success": msg("Success"), "failure": msg("Failure")},
        rare=True,
    ),
]


class VernCommand(Keywords, Command[VernTables, VernCharacter]):
    def _require_standing(self, sheet: VernCharacter) -> None:
        self.require(
            not sheet.out, msg("{name} is out, and cannot act until healed.", name=sheet.name), "actor"
        )

    def _require_allowed(self, forbidden: Message | None) -> None:
        if forbidden:
            self.require(False, forbidden)

    def _require_now(self, holds: object, world: VernWorld, sheet: VernCharacter, cause: Message) -> None:
        """Refuse with what is allowed instead."""
        if not holds:
            self.require(False, sentences([cause, turns.state_for(world, sheet)]))

    def _take_turn(self, world: VernWorld, sheet: VernCharacter, action: Declaration) -> None:
        """In a fight, use up the action that was declared. Outside one there are no turns."""
        self._require_standing(sheet)
        fight = world.get(FightState)
        if (part := fight.fighters.get(sheet.id)) is None:
            return
        under_way = fight.closed or part.overdue
        if under_way:
            self._require_now(not part.done, world, sheet, msg("{name} has no action left.", name=sheet.name))
        if under_way and part.declared:
            what = turns.worded(world.rules, sheet, part.declared)
            cause = msg(
                "{name} declared “{action}”, and cannot do anything else.", name=sheet.name, action=what
            )
            self._require_now(action == part.declared, world, sheet, cause)
        due = any(
            turn.who is sheet and turn.command not in ("release", "declare")
            for turn in turns.turns_now(world)
        )
        self._require_now(under_way and due, world, sheet, msg("{name} cannot do that now.", name=sheet.name))
        if under_way:
            part.done = True
            fight.begun |= not sheet.hidden

    def _require_joined(self, world: VernWorld, sheet: VernCharacter, targets: Iterable[str]) -> None:
        """Refuse to let someone who is outside the fight strike those who are in it."""
        fighters = world.get(FightState).fighters
        outside = sheet.id not in fighters and any(key in fighters for key in targets)
        fault = msg("{name} is not in the fight, and must join it first.", name=sheet.name)
        self.require(not outside, fault, "actor")


class VernRoll(VernCommand, RollCommand[VernTables, VernCharacter, P], Generic[P]):
    """A command that rolls a plan of type `P`."""


def as_options(sheets: Iterable[VernCharacter]) -> dict[str, Message]:
    return {each.id: verbatim(each.name) for each in sheets}


def declared_by(world: VernWorld, sheet: VernCharacter) -> Declaration | None:
    part = world.get(FightState).fighters.get(sheet.id)
    return part.declared if part else None


def owned(rules: VernRules, sheet: VernCharacter, name: str) -> list[OwnedWeapon]:
    if not (found := weapons_called(rules, sheet, name)):
        what = msg("Weapon of {name}", name=sheet.name)
        raise unknown(what, name, dict.fromkeys(item.new(rules).name for item in sheet.weapons), "weapon")
    return found


def make_test(
    run: Run, sheet: VernCharacter, test: TestCalled, ruled: str | None, verdict: type[Tested] = Tested
) -> bool:
    """Roll a character's test, unless the game master has `ruled` on it."""
    if ruled:
        success = ruled == "success"
        run.emit(ResultDecided(), verdict(success))
        run.data.update(total=None, success=success, difficulty=test.trial.difficulty)
        return success
    success = tell_trial(run, test, verdict).success
    steady(test.rules, run, sheet)
    return success


def odds_of_test(test: TestCalled | None, ruled: str | None) -> tuple[list[Line], list[Measure]]:
    """Give the odds of a test. Without one, or with the game master's word, the result is certain."""
    if test and not ruled:
        return trial_odds(test)
    return [], [Measure(("success",), msg("Success"), Distribution({ruled != "failure": 1}), yes_or_no=True)]
