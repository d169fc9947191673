"""Checks filled in from sheets. Nothing here reads a campaign, so any pair of sheets can be weighed."""

from collections.abc import Collection
from typing import Any

from slagbord.messages import msg
from slagbord.omen.rolls.melee import Melee
from slagbord.omen.rolls.ranged import Ranged
from slagbord.omen.rules.plan import Terms
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON, Item
from slagbord.omen.tabletop.state.fight import COUNTER


def weapon_in_hand(character: OmenCharacter, rules: OmenRules, *, ranged: bool = False) -> Item | None:
    """The first usable one on the sheet. At range: a loaded one, else any bow, else something to throw."""
    bows = (
        sorted(character.ready(rules.tables, RANGED_WEAPON), key=lambda bow: not bow.loaded) if ranged else []
    )
    return next(iter(bows + character.ready(rules.tables, MELEE_WEAPON)), None)


def has_shield(character: OmenCharacter, rules: OmenRules) -> bool:
    return bool(character.ready(rules.tables, "shield"))


def sheet_fields(character: OmenCharacter, rules: OmenRules, check: str, tool: Item | None) -> dict[str, Any]:
    """The inputs of a check that come from its own row of data."""
    row = rules.tables.checks[check]
    fields = {
        "base": getattr(character, row.attribute or "", 0),
        "skill": character.has(row.skill or ""),
        "gear": tool.present_bonus(rules) if tool and row.gear else 0,
        "gear_material": tool.material if tool and tool.material in rules.tables.materials else None,
        "npc": not character.is_pc,
        "meticulous": character.has("meticulous") and not character.reroll_used,
    }
    return fields | {"untrained": not character.has(row.training)} if row.training else fields


def sizes_off(character: OmenCharacter, rules: OmenRules, tool: Item | None) -> int:
    off = abs(tool.size - character.size) if tool and tool.size is not None else 0
    return off if off and rules.ruling("size") == "on" else 0


def further_terms(character: OmenCharacter, rules: OmenRules, check: str, tool: Item | None) -> Terms:
    """Drugs, and gear of the wrong size. Hand it to the check's `plan`."""
    terms, penalties = Terms(), rules.tables.drafts.size_penalties
    if rules.tables.checks[check].physical:
        terms.add(msg("Drugs"), character.from_doses("physical"))
    if check == "sense":
        terms.add(msg("Drugs"), character.from_doses("sense"))
    terms.add(
        msg("Gear of another size"), penalties[min(sizes_off(character, rules, tool), len(penalties) - 1)]
    )
    return terms


def defence_value(defender: OmenCharacter, rules: OmenRules, defences: Collection[str], against: str) -> int:
    """The best of its standing defences against a `melee` or `ranged` attack. Antal is the shot's to add."""
    values = []
    for defence in rules.tables.defences.values():
        if defence.id not in defences or against not in defence.against:
            continue
        value: int = getattr(defender, defence.attribute)
        if defence.weapon and (weapon := weapon_in_hand(defender, rules)):
            value += weapon.present_bonus(rules)
        if defence.weapon and defender.has("close-combat") and rules.ruling("guard-skill") == "adds":
            value += rules.tables.fight.guard_skill_bonus
        values.append(value)
    return max(values, default=0)


def stealth_value(sneaker: OmenCharacter, rules: OmenRules) -> int:
    return sneaker.agility + rules.tables.roll.skill_bonus * sneaker.has("stealth")


def resolve_value(listener: OmenCharacter, rules: OmenRules) -> int:
    """The defence against Inflytande."""
    skills = sum(map(listener.has, ("silver-tongue", "insight", "resolute")))
    return listener.experience + rules.tables.roll.skill_bonus * skills


def melee_between(
    attacker: OmenCharacter,
    defender: OmenCharacter | None,
    rules: OmenRules,
    defences: Collection[str] = (),
    weapon: Item | None = None,
) -> Melee:
    """`defences` holds any of guard, counter, duck and dive."""
    weapon = weapon or weapon_in_hand(attacker, rules)
    fields = _attack_fields(attacker, defender, rules, "melee", defences, weapon)
    fields["own_armour"] = attacker.armour_value(rules)
    if defender and COUNTER in defences:
        answer = weapon_in_hand(defender, rules)
        fields |= {
            "counter": True,
            "counter_damage_bonus": answer.damage_bonus if answer else 0,
            "counter_brutal": defender.has("brutal"),
        }
    return Melee(**fields)


def ranged_between(
    attacker: OmenCharacter,
    defender: OmenCharacter | None,
    rules: OmenRules,
    defences: Collection[str] = (),
    weapon: Item | None = None,
    distance: float | None = None,
) -> Ranged:
    weapon = weapon or weapon_in_hand(attacker, rules, ranged=True)
    fields = _attack_fields(attacker, defender, rules, "ranged", defences, weapon)
    thrown = weapon is not None and weapon.kind != RANGED_WEAPON
    if thrown and rules.option("throw-skill") == "close-combat":
        fields["skill"] = attacker.has("close-combat")
    if defender:
        fields |= {"targets": defender.count, "shield": has_shield(defender, rules)}
    return Ranged(
        **fields,
        distance=distance,
        thrown=thrown,
        shooters=attacker.count,
        sharpshooter=attacker.has("sharpshooter"),
        weapon_range=weapon.range if weapon else None,
    )


def _attack_fields(
    attacker: OmenCharacter,
    defender: OmenCharacter | None,
    rules: OmenRules,
    check: str,
    defences: Collection[str],
    weapon: Item | None,
) -> dict[str, Any]:
    fields = sheet_fields(attacker, rules, check, weapon)
    fields["damage_bonus"] = weapon.damage_bonus if weapon and weapon.level(rules.tables) else 0
    fields["brutal"] = attacker.has("brutal")
    if defender:
        fields["defence"] = defence_value(defender, rules, defences, check)
        fields["armour"] = defender.armour_value(rules)
    return fields
