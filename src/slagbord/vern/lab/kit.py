"""A fighter in the lab: the sheet that it came with, and the little that a fight changes."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from slagbord.core.combat.arena import Tactic
from slagbord.core.effects.model import DAMAGE, HIT, Effect
from slagbord.errors import RuleError
from slagbord.messages import msg
from slagbord.vern.rules.attack_plan import off_range
from slagbord.vern.rules.conditions import Conditions
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Armour, Weapon, trait_effects
from slagbord.vern.rules.subjects import PIERCING, TOP_FACE
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.conditions import conditions_of
from slagbord.vern.sheet.grip import fighter_of, grip_of
from slagbord.vern.sheet.spells import Spell

RANGE = Tactic(
    "range",
    msg("How far off a bow or sling is used"),
    {
        "melee": msg("In the nearest band, where the fight begins."),
        "best": msg("Always at its best range."),
    },
)
MAGIC = Tactic(
    "magic",
    msg("When to cast the first spell on the sheet that does damage"),
    {
        "always": msg("In every round, at one enemy."),
        "unarmed": msg("When no weapon is left."),
        "never": msg("Not at all."),
    },
)

_OF_THE_BLOW = ("attack", "melee", "ranged", DAMAGE, HIT, TOP_FACE, PIERCING)


class Hands(NamedTuple):
    """What is held at one degree of wear. `weapon` and `shield` are places on the sheet."""

    weapon: int | None
    shield: int | None
    held: Weapon | None
    situation: Situation
    as_attacker: Fighter
    as_target: Fighter
    whole: Fighter


class Kit:
    """What a fighter brings to a fight. Equal sheets share one, so it is compared by identity."""

    def __init__(self, rules: VernRules, sheet: VernCharacter, tactics: Mapping[str, str]) -> None:
        self.rules, self.sheet, self.magic = rules, sheet, tactics[MAGIC.id]
        self.range = next(iter(rules.tables.ranges)) if tactics[RANGE.id] == "melee" else None
        self.weapons = [item.now(rules) for item in sheet.weapons]
        self.shields = [rules.tables.categories[weapon.category].shield for weapon in self.weapons]
        self.vern = sheet.worn(rules).vern
        self.spell = None if self.magic == "never" else next(filter(is_attack, sheet.spells), None)
        openers = filter(lambda spell: is_opening(rules, spell), sheet.spells)
        self.opening = None if self.magic == "never" else next(openers, None)
        self.guards = any(map(self._guards, self.weapons))
        self.gives = any(self._has(weapon, lambda effect: bool(effect.gives)) for weapon in self.weapons)
        armour = rules.tables.armours.get(sheet.worn(rules).type or "")
        self.armour_type = armour.id if armour and armour.effects else None
        self.has_effects = bool(self.armour_type or any(row.effects for row in sheet.talent_rows(rules)))
        self.breaks_shields = any(self._does(weapon, "shield_wear") for weapon in self.weapons)
        self.hands = cache(self._hands)

    def start(self) -> "State":
        sheet = self.sheet
        empty = frozenset(place for place, item in enumerate(sheet.weapons) if not item.loaded)
        return State(self, (0,) * len(self.weapons), self.vern, empty, conditions_of(self.rules, sheet))

    def own_rules(self) -> tuple[str, ...]:
        """Name the talents with effects, and the spells that are cast with the conditions that they give."""
        names = [row.name for row in self.sheet.talent_rows(self.rules) if row.effects]
        for spell in filter(None, (self.opening, self.spell)):
            given = [self.rules.tables.conditions[each.id].name for each in spell.given(self.rules)]
            names += [spell.name, *given] if given else []
        return tuple(dict.fromkeys(names))

    def shoots(self, weapon: Weapon) -> bool:
        return self.rules.tables.categories[weapon.category].shoots

    def reaches(self, weapon: Weapon) -> bool:
        try:
            off_range(self.rules, weapon, self.range if self.shoots(weapon) else None)
        except RuleError:
            return False
        return True

    def _does(self, weapon: Weapon, *effects: str) -> bool:
        return any(trait_effects(self.rules, weapon, effect) for effect in effects)

    def _has(self, weapon: Weapon, wanted: Callable[[Effect], bool]) -> bool:
        """Tell whether a weapon's type or a working trait has such an effect."""
        rules, kind = self.rules, self.rules.tables.weapons.get(weapon.type or "")
        return bool(kind and any(map(wanted, kind.effects))) or any(
            any(map(wanted, trait.effects)) and (trait.always or rules.ruling("trait-effects") == "on")
            for trait in map(rules.tables.traits.__getitem__, weapon.traits)
        )

    def _guards(self, weapon: Weapon) -> bool:
        """Tell whether it matters in the hand, and not only in its own blows."""
        in_hand = self._has(weapon, lambda effect: effect.against or effect.on not in _OF_THE_BLOW)
        return in_hand or self._does(weapon, "takes_wear")

    def _hands(self, wear: tuple[int, ...]) -> Hands:
        # The lab's sheets have no ids, so a weapon's place serves as one.
        items = [
            item.model_copy(update={"wear": item.wear + worn, "id": str(place)})
            for place, (item, worn) in enumerate(zip(self.sheet.weapons, wear, strict=True))
            if self.reaches(self.weapons[place])
        ]
        sheet = self.sheet.model_copy(update={"weapons": items})
        weapon, shield, two_handed = grip = grip_of(self.rules, sheet)
        whole = fighter = fighter_of(self.rules, sheet, grip)._replace(conditions=())
        held = fighter.weapon or fighter.shield
        # What cannot bear on a role is left out of it, so that more states share their odds.
        armour, guarding = fighter.armour, fighter.weapon and self._guards(fighter.weapon)
        return Hands(
            int(weapon.id) if weapon else None,
            int(shield.id) if shield else None,
            held,
            Situation(self.range if held and self.shoots(held) else None, two_handed=two_handed),
            fighter._replace(
                armour=Armour(agility=armour.agility, type=self.armour_type), weapon=None, shield=None
            ),
            fighter._replace(
                might=0,
                awareness=0,
                armour=armour._replace(name="", type=self.armour_type),
                weapon=fighter.weapon if guarding else None,
            ),
            whole,
        )


class State(NamedTuple):
    kit: Kit
    wear: tuple[int, ...]
    """The Slitasje that each weapon has taken in this fight."""
    vern: int
    empty: frozenset[int]
    """The weapons that are not loaded."""
    conditions: Conditions
    pending: bool = False
    """A spell of 1 Runde is on its way."""
    done: bool = False
    """It has no action left in this round. Set only where that could matter."""
    opened: bool = False
    """Its spell that only gives a condition has landed."""

    @property
    def hands(self) -> Hands:
        return self.kit.hands(self.wear)

    @property
    def fighter(self) -> Fighter:
        return self.hands.whole._replace(conditions=self.conditions)

    @property
    def spell(self) -> Spell | None:
        return (None if self.opened else self.kit.opening) or self.kit.spell

    @property
    def casts(self) -> bool:
        return self.spell is not None and (self.kit.magic == "always" or self.hands.held is None)

    def worn(self, place: int | None, points: int) -> "State":
        if place is None or not points:
            return self
        return self._replace(wear=(*self.wear[:place], self.wear[place] + points, *self.wear[place + 1 :]))


def is_attack(spell: Spell) -> bool:
    return bool(spell.damage and not spell.healing)


def is_opening(rules: VernRules, spell: Spell) -> bool:
    """Tell whether a spell only gives a condition. The lab casts the first such until it has landed once."""
    return bool(spell.given(rules)) and not (spell.damage or spell.healing)
