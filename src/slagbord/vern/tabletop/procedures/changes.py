"""Defines what an action can do to one fighter. The table applies a change at once, and the lab later."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from slagbord.core.actions.run import Run
from slagbord.vern.narration.magic import SpellLost, SpellQueued
from slagbord.vern.rules.conditions import Given
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.procedures import harm, turns
from slagbord.vern.tabletop.procedures.actions import use_weapon
from slagbord.vern.tabletop.procedures.rounds import lose_action
from slagbord.vern.tabletop.procedures.victims import spells_at_stake
from slagbord.vern.tabletop.state.fight import Declaration, FightState, PendingSpell, VernWorld


class Change(ABC):
    """A hashable value, so that the lab can merge the ways in which an action ends alike."""

    @abstractmethod
    def apply(self, world: VernWorld, run: Run, sheet: VernCharacter, action: Declaration | None) -> None:
        """Change a fighter. `action` is given for the one who acts."""

    def split(self) -> tuple[int, "Change | None"]:
        """Give the change in HP, which the lab counts by itself, and what is left."""
        return 0, self


@dataclass(frozen=True)
class Steady(Change):
    """The fighter has made a test."""

    def apply(self, world: VernWorld, run: Run, sheet: VernCharacter, action: Declaration | None) -> None:
        harm.steady(world.rules, run, sheet)


@dataclass(frozen=True)
class UseWeapon(Change):
    wear: int = 0

    def apply(self, world: VernWorld, run: Run, sheet: VernCharacter, action: Declaration | None) -> None:
        if action and (item := turns.implement(sheet, action)):
            use_weapon(world, run, sheet, item, action, self.wear)


@dataclass(frozen=True)
class Suffer(Change):
    """Damage, Slitasje and conditions. The `gear` that met the blow wears, if it is still there."""

    damage: int = 0
    armour_wear: int = 0
    shield_wear: int = 0
    gives: tuple[Given, ...] = ()
    gear: tuple[str, ...] = ()

    def apply(self, world: VernWorld, run: Run, sheet: VernCharacter, action: Declaration | None) -> None:
        harm.change_hp(run, sheet, -self.damage)
        for armour in (sheet.armour, *sheet.spare_armours):
            if armour and armour.id in self.gear:
                harm.wear_armour(world.rules, run, sheet, armour, self.armour_wear)
        for shield in sheet.weapons:
            if shield.id in self.gear:
                harm.wear_weapon(world.rules, run, sheet, shield, self.shield_wear)
        harm.give_conditions(world.rules, run, sheet, self.gives)

    def split(self) -> tuple[int, Change | None]:
        marks = self.armour_wear, self.shield_wear, self.gives
        return -self.damage, Suffer(0, *marks, self.gear) if any(marks) else None


@dataclass(frozen=True)
class Heal(Change):
    points: int

    def apply(self, world: VernWorld, run: Run, sheet: VernCharacter, action: Declaration | None) -> None:
        harm.change_hp(run, sheet, self.points)

    def split(self) -> tuple[int, Change | None]:
        return self.points, None


@dataclass(frozen=True)
class QueueSpell(Change):
    """A spell of 1 Runde is sent on its way. If it has been `tested`, it needs no further test."""

    tested: bool

    def apply(self, world: VernWorld, run: Run, sheet: VernCharacter, action: Declaration | None) -> None:
        assert action and action.spell
        fight = world.get(FightState)
        due = fight.round + (not fight.fighters[sheet.id].overdue)
        fight.queue.append(PendingSpell(caster=sheet.id, spell=action.spell, due=due, tested=self.tested))
        run.emit(SpellQueued(sheet.name, action.spell.name, due))


@dataclass(frozen=True)
class LoseSpell(Change):
    """One of the `spells_at_stake` is cancelled."""

    key: str

    def apply(self, world: VernWorld, run: Run, sheet: VernCharacter, action: Declaration | None) -> None:
        fight, spell = world.get(FightState), spells_at_stake(world, sheet)[self.key]
        lost = SpellLost(sheet.name, spell.name)
        if self.key == "declared":
            lose_action(run, sheet, fight.fighters[sheet.id], lost.wording())
        else:
            fight.queue = [each for each in fight.queue if each.spell is not spell]
            run.emit(lost)
