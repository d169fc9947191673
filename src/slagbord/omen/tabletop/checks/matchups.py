"""Makes plans from sheets. Nothing here reads a campaign, so the lab can weigh any pair of them."""

from collections.abc import Collection
from typing import TypeVar

from slagbord.core.actions.report import Modifier
from slagbord.messages import msg
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.melee import AttackPlan, MeleePlan
from slagbord.omen.rules.ranged import RangedPlan
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.effects import FISTS, bearer_of, in_hand, weapon_words
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON, Item
from slagbord.omen.tabletop.state.fight import COUNTER

P = TypeVar("P", bound=CheckPlan)


def from_sheet(plan: P, character: OmenCharacter, rules: OmenRules, tool: Item | None) -> P:
    """Fill in what a character brings to any check."""
    plan.bearer = bearer_of(character, rules, tool)
    return with_numbers(plan, character, rules, tool)


def with_numbers(plan: P, character: OmenCharacter, rules: OmenRules, tool: Item | None) -> P:
    """Fill in all of `from_sheet` but the character's effects, which several checks can share."""
    row = plan.row(rules)
    plan.base = character.score(row.attribute)
    plan.skill = character.has(row.skill or "")
    plan.untrained = bool(row.training) and not character.has(row.training or "")
    plan.gear = tool.present_bonus(rules) if tool and row.gear else 0
    penalties = rules.tables.drafts.size_penalties
    off = min(sizes_off(character, rules, tool), len(penalties) - 1)
    plan.modifiers = (Modifier(msg("Gear of another size"), penalties[off]),)
    plan.circumstances["weapon"] = weapon_words(rules, in_hand(character, rules, tool))
    plan.npc = not character.is_pc
    plan.meticulous = character.has("meticulous") and not character.reroll_used
    return plan


def known_material(rules: OmenRules, item: Item | None) -> str | None:
    return item.material if item and item.material in rules.tables.materials else None


def weapon_in_hand(character: OmenCharacter, rules: OmenRules, *, ranged: bool = False) -> Item | None:
    """Find the first usable weapon. At range: a loaded bow, else any bow, else something to throw."""
    bows = (
        sorted(character.ready(rules.tables, RANGED_WEAPON), key=lambda bow: not bow.loaded) if ranged else []
    )
    return next(iter(bows + character.ready(rules.tables, MELEE_WEAPON)), None)


def has_shield(character: OmenCharacter, rules: OmenRules) -> bool:
    return bool(character.ready(rules.tables, "shield"))


def sizes_off(character: OmenCharacter, rules: OmenRules, tool: Item | None) -> int:
    off = abs(tool.size - character.size) if tool and tool.size is not None else 0
    return off if off and rules.ruling("size") == "on" else 0


def defence_value(defender: OmenCharacter, rules: OmenRules, defences: Collection[str], against: str) -> int:
    """Give the best standing defence against a `melee` or `ranged` attack. The shot adds Antal itself."""
    values = []
    for defence in rules.tables.defences.values():
        if defence.id not in defences or against not in defence.against:
            continue
        value = defender.score(defence.attribute)
        if defence.weapon and (weapon := weapon_in_hand(defender, rules)):
            value += weapon.present_bonus(rules)
        if defence.weapon and defender.has("close-combat") and rules.ruling("guard-skill") == "adds":
            value += rules.tables.fight.guard_skill_bonus
        values.append(value)
    return max(values, default=0)


def stealth_value(sneaker: OmenCharacter, rules: OmenRules) -> int:
    return sneaker.agility + rules.tables.roll.skill_bonus * sneaker.has("stealth")


def resolve_value(listener: OmenCharacter, rules: OmenRules) -> int:
    """Give the defence against Inflytande."""
    skills = sum(map(listener.has, ("silver-tongue", "insight", "resolute")))
    return listener.experience + rules.tables.roll.skill_bonus * skills


def melee_between(
    attacker: OmenCharacter,
    defender: OmenCharacter | None,
    rules: OmenRules,
    defences: Collection[str] = (),
    weapon: Item | None = None,
) -> MeleePlan:
    """Plan a blow. `defences` holds any of guard, counter, duck and dive."""
    plan = MeleePlan(own_armour=attacker.armour_value(rules))
    _fill_attack(plan, attacker, defender, rules, defences, weapon or weapon_in_hand(attacker, rules))
    if defender and COUNTER in defences:
        answer = weapon_in_hand(defender, rules)
        plan.counter, plan.counter_weapon = True, weapon_words(rules, answer)
        plan.counter_damage_bonus = answer.damage_bonus if answer else 0
    return plan


def ranged_between(
    attacker: OmenCharacter,
    defender: OmenCharacter | None,
    rules: OmenRules,
    defences: Collection[str] = (),
    weapon: Item | None = None,
    distance: float | None = None,
) -> RangedPlan:
    """Plan a shot, or with a melee weapon a throw."""
    weapon = weapon or weapon_in_hand(attacker, rules, ranged=True)
    plan = RangedPlan(
        distance=distance,
        nearest_if_unknown=True,
        thrown=weapon is not None and weapon.kind != RANGED_WEAPON,
        shooters=attacker.count,
        weapon_range=weapon.range if weapon else None,
    )
    _fill_attack(plan, attacker, defender, rules, defences, weapon)
    if plan.thrown and rules.option("throw-skill") == "close-combat":
        plan.skill = attacker.has("close-combat")
    if defender:
        plan.targets, plan.shield = defender.count, has_shield(defender, rules)
    return plan


def add_ally(plan: RangedPlan, ally: OmenCharacter, rules: OmenRules) -> None:
    """Make it a shot into melee, which may hit this ally."""
    plan.into_melee, plan.ally_effects = True, bearer_of(ally, rules)
    plan.ally_armour, plan.ally_shield = ally.armour_value(rules), has_shield(ally, rules)


def _fill_attack(
    plan: AttackPlan,
    attacker: OmenCharacter,
    defender: OmenCharacter | None,
    rules: OmenRules,
    defences: Collection[str],
    weapon: Item | None,
) -> None:
    from_sheet(plan, attacker, rules, weapon)
    if weapon is None:
        # A bow that is at hand lends nothing to a fist.
        plan.bearer = bearer_of(attacker, rules, FISTS)
    plan.damage_bonus = weapon.damage_bonus if weapon and weapon.level(rules.tables) else 0
    plan.circumstances["weapon"] = weapon_words(rules, weapon)
    if defender:
        plan.other = bearer_of(defender, rules, weapon_in_hand(defender, rules))
        plan.defence = defence_value(defender, rules, defences, plan.id)
        plan.armour = defender.armour_value(rules)
