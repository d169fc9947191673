"""What Vern's commands share: whose turn it is, what a sheet fills in, and the game master's last word."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.report import Modifier
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Command
from slagbord.errors import unknown
from slagbord.messages import Message, msg, sentences
from slagbord.vern.narration.trials import tell_trial
from slagbord.vern.rules.attack_plan import condition
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.tables import VernRules, VernTables
from slagbord.vern.rules.trials import Trial, TrialDice
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import fighter_of, weapons_called
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import Declaration, FightState, VernWorld

V = TypeVar("V")

Names = Annotated[tuple[str, ...], BeforeValidator(lambda one: (one,) if isinstance(one, str) else one)]
Ruled = Annotated[
    str | None,
    Ask(
        msg("Decide the result without a roll"),
        options={"success": msg("Success"), "failure": msg("Failure")},
        rare=True,
    ),
]


class VernCommand(Command[VernTables, VernCharacter]):
    def _own(self, field: str, from_sheet: V) -> V:
        """A field that was set wins over the sheet."""
        typed: Any = getattr(self, field) if field in self.model_fields_set else None
        return from_sheet if typed is None else typed

    def _require_standing(self, sheet: VernCharacter) -> None:
        self.require(
            not sheet.out, msg("{name} is out, and cannot act until healed.", name=sheet.name), "actor"
        )

    def _require_now(self, holds: object, world: VernWorld, sheet: VernCharacter, cause: Message) -> None:
        """Refuse with what is allowed instead."""
        if not holds:
            self.require(False, sentences([cause, turns.state_of_play(world, for_players=sheet.is_pc)]))

    def _take_turn(self, world: VernWorld, sheet: VernCharacter, action: Declaration) -> None:
        """In a fight, use up the action that was declared. Outside one there are no turns."""
        self._require_standing(sheet)
        fight = world.get(FightState)
        if (part := fight.fighters.get(sheet.id)) is None:
            return
        if fight.closed:
            self._require_now(not part.done, world, sheet, msg("{name} has no action left.", name=sheet.name))
        if fight.closed and part.declared:
            what = turns.worded(world.rules, sheet, part.declared)
            cause = msg(
                "{name} declared “{action}”, and cannot do anything else.", name=sheet.name, action=what
            )
            self._require_now(action == part.declared, world, sheet, cause)
        due = any(turn.who is sheet and turn.command != "release" for turn in turns.turns_now(world))
        self._require_now(
            fight.closed and due, world, sheet, msg("{name} cannot do that now.", name=sheet.name)
        )
        if fight.closed:
            part.done = fight.begun = True

    def _causes(self, rules: VernRules, sheet: VernCharacter) -> list[Message]:
        """Of Ulempe, for a command with the fields `courage` and `disadvantage`."""
        fighter = fighter_of(rules, sheet)
        state = Fighter(courage=self._own("courage", fighter.courage), shaken=sheet.shaken)
        return condition(rules, state) + (
            [msg("the circumstances")] if self._own("disadvantage", False) else []
        )


def declared_by(world: VernWorld, sheet: VernCharacter) -> Declaration | None:
    part = world.get(FightState).fighters.get(sheet.id)
    return part.declared if part else None


def owned(rules: VernRules, sheet: VernCharacter, name: str) -> list[OwnedWeapon]:
    if not (found := weapons_called(rules, sheet, name)):
        what = msg("Weapon of {name}", name=sheet.name)
        raise unknown(what, name, dict.fromkeys(item.new(rules).name for item in sheet.weapons), "weapon")
    return found


def behind_screen(roll: TrialDice) -> TrialDice:
    return roll._replace(purpose=roll.purpose._replace(hidden=True))


def in_name_of(sheet: VernCharacter, modifiers: Iterable[Modifier]) -> list[Modifier]:
    """In an NPC's action the players see only the numbers that carry the name of one of their own."""
    return [Modifier(_named(sheet, label), value) for label, value in modifiers]


def own_trial(sheet: VernCharacter, trial: Trial) -> Trial:
    """A player character's test in the middle of someone else's action."""
    purpose = trial.roll.purpose._replace(label=_named(sheet, trial.roll.purpose.label))
    modifiers = tuple(in_name_of(sheet, trial.modifiers))
    return trial._replace(roll=trial.roll._replace(purpose=purpose), modifiers=modifiers)


def _named(sheet: VernCharacter, text: Message) -> Message:
    return msg("{actor}: {action}", actor=sheet.name, action=text)


@contextmanager
def difficulty_known(run: Run, known: bool) -> Iterator[None]:
    """A spell's VG follows from its Trinn, so it is no secret from its caster, whoever the target is."""
    secrecy = run.secrecy
    if known and secrecy == "difficulty":
        run.secrecy = "open"
    try:
        yield
    finally:
        run.secrecy = secrecy


def make_test(
    rules: VernRules,
    run: Run,
    sheet: VernCharacter,
    trial: Trial,
    verdicts: tuple[Message, Message],
    ruled: str | None = None,
) -> bool:
    """Roll a character's test, unless the game master has `ruled` on it."""
    if ruled:
        success = ruled == "success"
        run.say("note", msg("The game master decides the result."))
        run.say("verdict", verdicts[not success], tone="good" if success else "bad")
        run.data.update(total=None, success=success, difficulty=trial.difficulty)
        return success
    if run.hides_opposition and not sheet.is_pc:
        trial = trial._replace(roll=behind_screen(trial.roll))
    success = tell_trial(rules, run, trial, *verdicts).success
    steady(run, sheet)
    return success


def steady(run: Run, sheet: VernCharacter) -> None:
    """Rystende lasts for one test."""
    if sheet.shaken:
        sheet.shaken = False
        run.say("change", msg("{name} is no longer shaken.", name=sheet.name), audience=sheet.audience)
