"""Harm to people and to gear, and the telling of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from slagbord.core.actions.run import Run
from slagbord.messages import msg, signed
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import DYING, OmenCharacter, OmenWorld, by_name, stage_title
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
    """Slitage stops at Obrukbar."""
    if item is None or not (worn := min(amount, item.level(rules.tables))):
        return
    item.wear = min(3, item.wear + worn)
    told = msg(
        "{name}: {item} takes {wear} Slitage and is now {quality}.",
        name=owner.name,
        item=item.name,
        wear=worn,
        quality=item.state(rules.tables),
    )
    run.say("change", told, audience=owner.audience)


class _Vitals(NamedTuple):
    damage: int
    fatigue: int
    temporary: int
    stage: int
    members: int
    bleeding: int
    treated: bool
    prone: bool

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
            PRONE in who.conditions,
        )


@contextmanager
def harm_told(world: OmenWorld, run: Run) -> Iterator[None]:
    """Afterwards, says what became of each body: forty rounds of bleeding make one line."""
    before = [(each, _Vitals.of(world.rules, each)) for each in by_name(world)]
    yield
    for character, was in before:
        if (now := _Vitals.of(world.rules, character)) != was:
            _tell_numbers(run, character, was, now)
            _tell_states(run, character.name, was, now)


def _tell_numbers(run: Run, character: OmenCharacter, was: _Vitals, now: _Vitals) -> None:
    if now.members < was.members:
        fallen = was.members - now.members
        told = msg(
            "{name}: {fallen} down, {left} left.", name=character.name, fallen=fallen, left=now.members
        )
        run.say("change", told)
        return
    for what, old, new in (
        (msg("Skada"), was.damage, now.damage),
        (msg("Utmattning"), was.fatigue, now.fatigue),
        (msg("Temporary Påfrestning"), was.temporary, now.temporary),
        (msg("Blodförlust"), was.bleeding, now.bleeding),
    ):
        if old != new:
            told = msg(
                "{name}: {what} {change}, now {now}.",
                name=character.name,
                what=what,
                change=signed(new - old),
                now=new,
            )
            run.say("change", told, audience=character.audience)


def _tell_states(run: Run, name: str, was: _Vitals, now: _Vitals) -> None:
    if now.stage != was.stage:
        told = msg("{name} is now {condition}.", name=name, condition=stage_title(now.stage))
        run.say("change", told, tone="bad" if now.stage > was.stage else "good")
        if now.stage == DYING:
            run.say("outcome", msg("The game master decides whether {name} lives.", name=name))
    if was.treated and not now.treated and now.bleeding:
        run.say("change", msg("The treatment of {name} is broken off.", name=name), tone="bad")
    if now.prone and not was.prone:
        run.say("change", msg("{name} is now {condition}.", name=name, condition=PRONE))
    elif was.prone and not now.prone:
        run.say("change", msg("{name} is no longer {condition}.", name=name, condition=PRONE))
