"""Gathers the effects that a character carries, and the states that its sheet shows."""

from collections.abc import Iterator

from slagbord.core.effects import conditions
from slagbord.core.effects.matching import Active, Bearer
from slagbord.core.effects.model import Effect, EffectSource
from slagbord.core.rules.tables import lookup
from slagbord.omen.rules.effect_words import ANY_SPELL, PHYSICAL, UNARMED
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON, Item, title_in

WEAPONS = (MELEE_WEAPON, RANGED_WEAPON)
FISTS = Item(name="-", kind=MELEE_WEAPON, equipped=False)
"""As the weapon that is used, it lets none count."""


def bearer_of(character: OmenCharacter, rules: OmenRules, weapon: Item | None = None) -> Bearer:
    """Gather its conditions, talents, gear, doses and states. Only the weapon `in_hand` counts."""
    tempers = _tempers(character, rules) if character.doses else []
    bearer = conditions.bearer_of(character, rules).carrying(_rows(character, rules, weapon, tempers))
    states = bearer.states.union(_states(character, rules), [row.id for row in tempers])
    return Bearer((*bearer.effects, *_of_doses(character, rules)), states)


def in_hand(character: OmenCharacter, rules: OmenRules, weapon: Item | None = None) -> Item | None:
    """Give the weapon that is being used, or else the first that is at hand."""
    if weapon and weapon.kind in WEAPONS:
        return weapon
    return next(iter(character.ready(rules.tables, *WEAPONS)), None)


def weapon_words(rules: OmenRules, weapon: Item | None) -> tuple[str, ...]:
    """List the words of the circumstance `weapon` that hold for a weapon."""
    if weapon is None:
        return (UNARMED,)
    row = weapon.row(rules.tables)
    return tuple(filter(None, (weapon.kind, weapon.form, weapon.weight, row.id if row else None)))


def _rows(
    character: OmenCharacter, rules: OmenRules, weapon: Item | None, tempers: list[EffectSource]
) -> Iterator[EffectSource]:
    tables = rules.tables
    skills = [lookup(tables.skills, name) for name in character.skills]
    used = [in_hand(character, rules, weapon), *[each for each in character.gear if each.kind not in WEAPONS]]
    # Two amulets of one kind count once.
    gear = {
        row.id: row
        for each in used
        if each and each.equipped and (row := each.row(tables)) and each.level(tables)
    }
    return filter(None, [*skills, *tempers, tables.monsters.get(character.like or ""), *gear.values()])


def _tempers(character: OmenCharacter, rules: OmenRules) -> list[EffectSource]:
    """List the conditions that its doses give, apart from those that it has anyway."""
    names = {dose.gives for dose in character.doses if dose.gives and not dose.starts_in and dose.lasts != 0}
    return [
        conditions.row_of(rules, name)
        for name in sorted(names)
        if not conditions.held_as(character, rules, name)
    ]


def _of_doses(character: OmenCharacter, rules: OmenRules) -> Iterator[Active]:
    for dose in character.doses:
        if dose.starts_in:
            continue
        label = title_in(rules.tables, "extracts", dose.extract)
        if dose.lasts != 0:
            numbers = ((PHYSICAL, dose.physical), ("sense", dose.sense), (ANY_SPELL, dose.sense))
            yield from (Active(label, Effect.model_construct(on=on, bonus=n)) for on, n in numbers if n)
            if dose.physical:
                # Motstå kraft is a defence, so its penalty is the caster's bonus.
                yield Active(label, Effect.model_construct(on=ANY_SPELL, against=True, bonus=-dose.physical))
        if row := rules.tables.extracts.get(dose.extract):
            yield from (Active(label, effect) for effect in row.effects)


def _states(character: OmenCharacter, rules: OmenRules) -> set[str]:
    holds = {
        character.condition(rules): True,
        "bleeding": character.bleeding,
        "armoured": character.armour and character.armour.level(rules.tables),
        "shielded": character.ready(rules.tables, "shield"),
        "sleeping": character.sleep.left,
    }
    return {state for state, held in holds.items() if held}
