"""Finds the effects that bear on a roll, a blow or the start of a round."""

from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.matching import NOBODY, Active, Applied, Bearer, applied
from slagbord.core.effects.model import ANY_ROLL, Effect, EffectSource
from slagbord.messages import Message, msg, verbatim
from slagbord.vern.rules.conditions import Given
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.rules.subjects import EXHAUSTED
from slagbord.vern.rules.tables import VernRules

NO_EFFECTS = Applied()


class Moment(NamedTuple):
    """What a fighter is doing. `weapon` and `range` are those of the attack, whoever makes it."""

    on: tuple[str, ...]
    other: Fighter | None = None
    weapon: Weapon | None = None
    range: str | None = None
    striking: bool = False
    """The fighter deals the blow, so of its weapons only the one that is used counts."""


class SecretModifier(Modifier):
    """A modifier from a condition that only the game master knows of."""

    __slots__ = ()


def exhaustion(rules: VernRules, courage: int | None) -> list[Message]:
    """Name Utmattet, if this Pågangsmot is low enough."""
    if courage is None or courage > rules.tables.numbers.exhausted_at:
        return []
    return [msg("Utmattet (Pågangsmot {courage})", courage=courage)]


def states_of(rules: VernRules, fighter: Fighter) -> frozenset[str]:
    tired = [EXHAUSTED] if exhaustion(rules, fighter.courage) else []
    return fighter.bearer.states.union(tired, (each.id for each in fighter.conditions))


def effects_on(
    rules: VernRules, fighter: Fighter, moment: Moment, *, against: bool = False, traits: bool = True
) -> Applied:
    """Find a fighter's effects on what it does or, with `against`, on what the other does to it."""
    held = (moment.weapon,) if moment.striking else dict.fromkeys((fighter.weapon, fighter.shield))
    items = [item for item in held if item and not item.broken]
    found = NO_EFFECTS
    if own := _without_traits(rules, fighter, items):
        found = _holding(rules, fighter, moment, items, own, against)
    for item in items if traits else ():
        for key in item.traits:
            trait = rules.tables.traits[key]
            for effect in trait.effects:
                if effect.on not in moment.on:
                    continue
                own = [Active(verbatim(f"{item.name}: {trait.name or trait.id}"), effect)]
                holds = _holding(rules, fighter, moment, items, own, against)
                works = holds and (trait.always or rules.ruling("trait-effects") == "on")
                if works and (moment.striking or not ignores_guard(rules, moment.weapon)):
                    found = Applied(found + holds)
    return found


def _holding(
    rules: VernRules, fighter: Fighter, moment: Moment, items: list[Weapon], own: list[Active], against: bool
) -> Applied:
    """Keep those of a fighter's effects that hold at a moment, with these items in hand."""
    on = moment.on
    found = [each for each in own if each.effect.on in on and each.effect.against == against]
    if not found:
        return NO_EFFECTS
    weapons = [moment.weapon] if moment.weapon else items
    words = {
        "light": [fighter.light],
        "terrain": [fighter.terrain],
        "weapon": [word for each in weapons for word in (each.type, each.category) if word],
        "range": [moment.range or ""],
    }
    other = Bearer(states=states_of(rules, moment.other)) if moment.other else NOBODY
    return applied(Bearer(tuple(found), states_of(rules, fighter)), on, words, other, against=against)


def ignores_guard(rules: VernRules, weapon: Weapon | None) -> bool:
    return bool(weapon and trait_effects(rules, weapon, "ignores_guard"))


def _without_traits(rules: VernRules, fighter: Fighter, items: list[Weapon]) -> list[Active]:
    tables, found = rules.tables, []
    for label in exhaustion(rules, fighter.courage):
        if all(each.id != EXHAUSTED for each in fighter.conditions):
            found += [Active(label, effect) for effect in tables.conditions[EXHAUSTED].effects]
    for held in fighter.conditions:
        row = tables.conditions[held.id]
        found += [Active(row.title, effect, held.secret) for effect in row.effects]
    found += fighter.bearer.effects
    for item in items:
        found += _of_gear(item.name, tables.weapons.get(item.type or ""))
    return found + _of_gear(fighter.armour.name, tables.armours.get(fighter.armour.type or ""))


def _of_gear(name: str, kind: EffectSource | None) -> list[Active]:
    if not (kind and kind.effects):
        return []
    return [Active(verbatim(name) if name else kind.term, effect) for effect in kind.effects]


def met_by(rules: VernRules, fighter: Fighter, moment: Moment) -> Applied:
    """Find the other's effects against what a fighter does."""
    if moment.other is None:
        return NO_EFFECTS
    striking = moment.weapon is not None and not moment.striking
    return effects_on(rules, moment.other, moment._replace(other=fighter, striking=striking), against=True)


def roll_effects(rules: VernRules, fighter: Fighter, moment: Moment) -> Applied:
    """Find all effects on a test: the roller's own, and the other's against it."""
    moment = moment._replace(on=(ANY_ROLL, *moment.on))
    own = effects_on(rules, fighter, moment, traits=not fighter.monster)
    return Applied((*own, *met_by(rules, fighter, moment)))


def turned_over(effects: Applied) -> Applied:
    """Turn the effects on a test that a monster does not make into their opposites, for its opponent's."""
    return Applied(
        Active(label, Effect(on=effect.on).model_copy(update=opposite), secret)
        for label, effect, secret in effects
        for opposite in [{"bonus": -effect.bonus, "advantage": effect.disadvantage - effect.advantage}]
    )


def modifiers_of(effects: Applied, change: str = "bonus") -> list[Modifier]:
    if not effects:
        return []
    if not (secret := Applied([each for each in effects if each.secret])):
        return effects.modifiers(change)
    known = Applied(each for each in effects if not each.secret).modifiers(change)
    return [*known, *(SecretModifier(*each) for each in secret.modifiers(change))]


def given_by(effects: Applied) -> tuple[Given, ...]:
    return tuple(Given(effect.gives, effect.lasts) for _, effect, _ in effects if effect.gives)


def forbidden_by(effects: Applied) -> Message | None:
    """Say why something cannot be done, without naming a secret condition."""
    if not effects.causes("forbid"):
        return None
    if known := Applied(each for each in effects if not each.secret).causes("forbid"):
        return msg("That is prevented by: {causes}.", causes=tuple(known))
    return msg("Something prevents that. Ask the game master.")
