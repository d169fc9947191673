"""Harms and heals people, wears gear, and tells of it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from slagbord.core.actions.events import Event
from slagbord.core.actions.run import Run
from slagbord.core.effects.conditions import ConditionGained, ConditionLost, row_of
from slagbord.omen.narration import health as events
from slagbord.omen.narration.belongings import ItemWorn
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import DOWN, DYING, OmenCharacter, OmenWorld, by_name, stage_title
from slagbord.omen.sheet.items import Item
from slagbord.omen.tabletop.state.fight import PRONE


def hurt(
    rules: OmenRules, victim: OmenCharacter, damage: int, fatigue: int = 0, *, poison: bool = False
) -> None:
    victim.damage += damage
    victim.poison_damage += damage * poison
    victim.fatigue += fatigue
    if victim.count > 1 and victim.is_down(rules):
        victim.count -= 1
        victim.damage = victim.poison_damage = victim.fatigue = victim.bleeding = 0
        victim.treatment, victim.doses = None, []


def heal(patient: OmenCharacter, damage: int, fatigue: int = 0, *, only_poison: bool = False) -> None:
    if only_poison:
        damage = min(damage, patient.poison_damage)
        patient.poison_damage -= damage
    patient.damage = max(0, patient.damage - damage)
    patient.poison_damage = min(patient.poison_damage, patient.damage)
    patient.fatigue = max(0, patient.fatigue - fatigue)


def wear_down(rules: OmenRules, run: Run, owner: OmenCharacter, item: Item | None, amount: int) -> None:
    """Give an item Slitage, until it is Obrukbar."""
    if item is None or not (worn := min(amount, item.level(rules.tables))):
        return
    item.wear = min(3, item.wear + worn)
    run.emit(ItemWorn(owner.name, item.name, worn, item.state(rules.tables)))


def tell_conditions(rules: OmenRules, run: Run, changes: Iterable[Event]) -> None:
    """Tell of conditions gained and lost, but leave an open Liggande to `harm_told`."""
    for change in changes:
        if (
            not isinstance(change, ConditionGained | ConditionLost)
            or change.secret
            or row_of(rules, change.condition).id != PRONE
        ):
            run.emit(change)


class _Vitals(NamedTuple):
    damage: int
    fatigue: int
    temporary: int
    stage: int
    members: int
    bleeding: int
    treated: bool
    prone: str | None
    """The name under which it is openly Liggande."""

    @staticmethod
    def of(rules: OmenRules, who: OmenCharacter) -> "_Vitals":
        return _Vitals(
            who.damage,
            who.fatigue,
            who.temporary(rules),
            who.stage(rules),
            who.count,
            who.bleeding,
            who.treatment is not None,
            next((each for each in who.open_conditions if row_of(rules, each).id == PRONE), None),
        )


@contextmanager
def harm_told(world: OmenWorld, run: Run) -> Iterator[None]:
    """Tell afterwards what became of each body: forty rounds of bleeding make one line."""
    before = [(each, _Vitals.of(world.rules, each)) for each in by_name(world)]
    yield
    for character, was in before:
        if (now := _Vitals.of(world.rules, character)) != was:
            run.emit(*_changes(character.name, was, now))


def _changes(name: str, was: _Vitals, now: _Vitals) -> Iterator[Event]:
    if now.members < was.members:
        yield events.MembersFell(name, was.members - now.members, now.members)
    else:
        for harm in events.HARMS:
            if change := getattr(now, harm) - getattr(was, harm):
                yield events.HarmChanged(name, harm, change, getattr(now, harm))
    # A horde's next member is not one who has got better.
    if now.stage > was.stage or (now.stage < was.stage and now.members == was.members):
        yield events.ThresholdPassed(
            name, stage_title(now.stage), now.stage > was.stage, now.stage == DYING, now.stage >= DOWN
        )
    if was.treated and not now.treated and now.bleeding:
        yield events.TreatmentBrokenOff(name)
    if now.prone and not was.prone:
        yield events.ConditionGained(name, now.prone)
    elif was.prone and not now.prone:
        yield events.ConditionLost(name, was.prone)
