"""Vern's standard builds and sample duels."""

from collections.abc import Mapping, Sequence

from slagbord.core.combat.arena import Axis, AxisValue
from slagbord.core.rules.tables import folded
from slagbord.errors import InputError, quoted
from slagbord.messages import Argument, msg
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import ATTRIBUTES, VernCharacter
from slagbord.vern.sheet.grip import is_shield
from slagbord.vern.tabletop import TABLETOP

NONE = "none"

_FIGHTER = {"might": 2, "agility": 2, "awareness": 2}
SAMPLE_DUELS = (
    (
        _FIGHTER | {"weapons": ["longsword", "kite-shield"], "armour": "Lær"},
        _FIGHTER | {"weapons": ["mace"], "armour": "chain-mail"},
    ),
    (
        _FIGHTER | {"weapons": ["shortbow"], "armour": "Lær"},
        _FIGHTER | {"weapons": ["shortsword"], "armour": "Vams"},
    ),
    (
        _FIGHTER | {"weapons": ["longsword"], "armour": "Hel-Harnisk"},
        _FIGHTER | {"weapons": ["battleaxe"], "armour": "chain-mail"},
    ),
)


def grid(rules: VernRules) -> dict[str, Sequence[AxisValue]]:
    known = axes(rules)
    return {
        "weapon": list(known["weapon"].choices),
        "shield": [NONE],
        "armour": list(known["armour"].choices),
        "base_hp": [rules.tables.numbers.base_hp],
        **dict.fromkeys(ATTRIBUTES, (2,)),
    }


def axes(rules: VernRules) -> dict[str, Axis]:
    tables, labels = rules.tables, TABLETOP.forms.labels_of(rules)
    weapons = {row.name or row.id: row for row in tables.weapons.values()}
    shields = {name: name for name, row in weapons.items() if tables.categories[row.category].shield}
    armours = {row.name or row.id: row.name or row.id for row in tables.armours.values()}
    return {
        "weapon": Axis(msg("Weapon"), {name: name for name in weapons}),
        "shield": Axis(msg("Shield"), {NONE: msg("None"), **shields}),
        "armour": Axis(labels["armour"], {NONE: msg("None"), **armours}),
        **{key: Axis(labels[key]) for key in ("base_hp", *ATTRIBUTES)},
    }


def build(rules: VernRules, point: Mapping[str, AxisValue]) -> VernCharacter:
    values: dict[str, object] = dict(point)
    weapon, shield, armour = (str(values.pop(axis)) for axis in ("weapon", "shield", "armour"))
    held = [weapon] if folded(shield) == NONE else [weapon, shield]
    worn = {} if folded(armour) == NONE else {"armour": armour}
    sheet = VernCharacter.from_sheet({"name": "Build", "weapons": held, **worn, **values}, rules)
    if not all(is_shield(rules, item) for item in sheet.weapons[1:]):
        raise InputError(msg("“{name}” is no shield. Choose one, or none.", name=quoted(shield)), "grid")
    usual = {"base_hp": rules.tables.numbers.base_hp}
    unusual = "".join(f", {axis} {value}" for axis, value in values.items() if value != usual.get(axis, 2))
    return sheet.model_copy(update={"name": " + ".join([*held, *worn.values()]) + unusual})


def carried(rules: VernRules, character: VernCharacter) -> list[Argument]:
    gear: list[Argument] = [item.now(rules).name for item in character.weapons]
    if character.armour:
        worn = character.worn(rules)
        gear.append(msg("{name} [{details}]", name=worn.name, details=f"Vern {worn.vern}"))
    return [*gear, *(spell.name for spell in character.spells)]
