"""Weapons, armour and spells as their owner sees them."""

from pydantic import Field

from slagbord.core.model import Model, Text
from slagbord.messages import signed
from slagbord.vern.narration.checks import gives_text
from slagbord.vern.rules.attack_plan import attack_test, too_weak, weapon_attribute
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.rules.house_rows import CASTING_TIMES
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import spell_difficulty
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import Grip, grip_of
from slagbord.vern.sheet.items import OwnedArmour, OwnedWeapon
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import Declaration, VernWorld


class WearTrack(Model):
    """Holdbarhet or Vern: `worn` of its `most` boxes are crossed."""

    most: int
    worn: int


class SeenWeapon(Model):
    """A weapon in place `number` of its sheet."""

    id: str = Field(exclude=True)
    number: int
    name: str
    to_hit: int | None
    damage: str
    both_grips: tuple[str, ...] = Field(exclude=True)
    """An Allsidig weapon's damage in one hand and in two."""
    hands: int
    versatile: bool
    throwable: bool
    shoots: bool
    bands: tuple[str, ...]
    reach: str
    traits: tuple[tuple[str, Text], ...]
    durability: WearTrack | None
    held: bool
    dropped: bool
    broken: bool
    loaded: bool
    hindrances: tuple[Text, ...]
    obstacle: Text | None


class SeenArmour(Model):
    id: str = Field(exclude=True)
    name: str
    vern: WearTrack
    agility: int
    steps: int
    natural: bool


class SeenItem(Model):
    id: str
    title: Text
    count: int


class SeenSpell(Model):
    id: str = Field(exclude=True)
    name: str
    tier: int
    difficulty: int
    time: str
    time_name: str
    effect: str
    damage: str
    healing: str
    ignores_vern: bool
    gives: Text | None = Field(exclude=True)
    """The condition that it gives, in words."""
    giving: dict[str, str | int | bool] = Field(exclude=True)
    """The same as fields of `define-spell`."""


def seen_weapon(
    world: VernWorld, sheet: VernCharacter, fighter: Fighter, grip: Grip, number: int, item: OwnedWeapon
) -> SeenWeapon:
    rules = world.rules
    weapon, tables = item.new(rules), rules.tables
    both, bands = grip_of(rules, sheet, item).two_handed, tuple(tables.ranges)
    sides = weapon.two_handed_die if both and weapon.two_handed_die else weapon.die
    best = [bands.index(each) for each in weapon.range or () if each in bands]
    most, versatile = weapon.durability, bool(trait_effects(rules, weapon, "versatile"))
    bonus = signed(weapon.damage_bonus) if weapon.damage_bonus else ""
    return SeenWeapon(
        id=item.id,
        number=number,
        name=weapon.name,
        to_hit=None
        if fighter.monster
        else attack_test(rules, fighter, weapon, weapon_attribute(rules, fighter, weapon, False)).bonus,
        damage=weapon.dice_text(sides) + bonus,
        both_grips=tuple(
            weapon.dice_text(die or weapon.die) + bonus for die in (weapon.die, weapon.two_handed_die)
        )
        if versatile
        else (),
        hands=2 if both else weapon.hands,
        versatile=versatile,
        throwable=bool(trait_effects(rules, weapon, "throwable")),
        shoots=tables.categories[weapon.category].shoots,
        bands=bands[best[0] : best[-1] + 1] if best else (),
        reach="–".join(tables.ranges[bands[each]].name for each in best),
        traits=tuple((tables.traits[key].name or key, tables.traits[key].text) for key in weapon.traits),
        durability=None if most is None else WearTrack(most=most, worn=min(most, item.wear)),
        held=item is grip.weapon or item is grip.shield,
        dropped=item.place == "ground",
        broken=item.now(rules).broken,
        loaded=item.loaded,
        hindrances=() if fighter.monster else tuple(too_weak(rules, fighter, weapon)),
        obstacle=turns.obstacle(world, sheet, Declaration(action="attack", weapon=item.id)),
    )


def seen_armour(rules: VernRules, item: OwnedArmour) -> SeenArmour:
    values = item.values(rules)
    return SeenArmour(
        id=item.id,
        name=values["name"] or "",
        vern=WearTrack(most=values["max_vern"], worn=values["max_vern"] - values["vern"]),
        agility=values["agility"],
        steps=values["steps"],
        natural=item.natural,
    )


def seen_spell(rules: VernRules, spell: Spell) -> SeenSpell:
    tier, time = spell.tier or 1, spell.time or "immediate"
    giving = {"gives": spell.gives, "rounds": spell.lasts and spell.lasts.rounds, "helpful": spell.helpful}
    return SeenSpell(
        gives=next((gives_text(rules.tables, *each) for each in spell.given(rules)), None),
        giving={key: value for key, value in giving.items() if isinstance(value, str | int) and value},
        id=spell.id,
        name=spell.name,
        tier=tier,
        difficulty=spell_difficulty(rules, tier),
        time=time,
        time_name=CASTING_TIMES[time].name,
        effect=spell.effect or "",
        damage=spell.damage or "",
        healing=spell.healing or "",
        ignores_vern=bool(spell.ignores_vern),
    )
