"""An OMEN character: the sheet, and the facts that play adds to it."""

import re
from collections.abc import Mapping
from math import floor
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field

from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.documents import MAX_HEALTH, Between, Character, Fact, Name
from slagbord.core.state.identity import is_thing_id
from slagbord.core.state.spelling import Keys
from slagbord.core.state.world import World
from slagbord.errors import RuleError, unknown
from slagbord.messages import Argument, Message, msg, verbatim
from slagbord.omen.rules.tables import ATTRIBUTES, OmenRules, OmenTables
from slagbord.omen.sheet.from_rules import read_keys
from slagbord.omen.sheet.items import (
    ARMOUR,
    MELEE_WEAPON,
    ExtractStock,
    Item,
    MaterialStock,
    Signed,
    Size,
    Small,
)
from slagbord.omen.sheet.reading import PLAIN_ARMOUR, UNSTORED_KEYS, read_sheet
from slagbord.omen.sheet.terms import SHEET_TERMS
from slagbord.omen.sheet.timers import ActiveDose, Count, Donning, Sleep, Treatment, Work

Condition = Literal["unhurt", "wounded", "down"]
_CONDITIONS: tuple[Condition, ...] = ("unhurt", "wounded", "down", "down")
WOUNDED, DOWN, DYING = 1, 2, 3
BREECHES = "Bara brokor"
_ORDINARY_ATTRIBUTE, _ORDINARY_WEAPON = 3, 2
_QUALIFIED = re.compile(r"([^(]+)\((.+)\)")
MAX_ENTRIES = 200
_FEW = Field(max_length=MAX_ENTRIES)
_LINKS: Any = {"work": {"__all__": {"repairs_id"}}, "donning": {"item_id"}}


def stage_at(strain: int, health: int) -> int:
    """Count the thresholds that lie below `strain`. Exactly Hälsa is not yet Skadad."""
    return (strain > health * WOUNDED) + (strain > health * DOWN) + (strain > health * DYING)


def stage_title(stage: int) -> Message:
    return (msg("Unhurt"), msg("Wounded (Skadad)"), msg("Down (Sänkt)"), msg("Down, past 3 × Hälsa"))[stage]


class OmenCharacter(Character):
    health: Annotated[int, Between(1, MAX_HEALTH)] = 10
    combat: Signed = 0
    agility: Signed = 0
    knowledge: Signed = 0
    spirit: Signed = 0
    physique: Signed = 0
    experience: Signed = 0
    attributes: Annotated[dict[Name, Signed], _FEW] = {}
    """The group's own Grundegenskaper, by id."""
    like: Name | None = None
    """The monster in the rules that it was made from."""
    skills: Annotated[list[Name], _FEW] = []
    """The ids of skills and talents that have rules, and any others as they were written."""
    count: Annotated[int, Between(1, 10_000)] = 1
    """Antal. The wounds of a horde are those of its foremost member."""
    side: Name | None = None
    sentient: bool = True
    """Medveten. Only those can craft."""
    size: Size = 0
    capacity: Annotated[int, Between(0, 10_000)] | None = None
    """Bärförmåga."""
    comfort: Signed = 0
    """Trevnad."""
    healing_cap: Signed = 0
    armour: Item | None = None
    weapons: Annotated[list[Item], _FEW] = []
    items: Annotated[list[Item], _FEW] = []
    materials: Annotated[list[MaterialStock], _FEW] = []
    extracts: Annotated[list[ExtractStock], _FEW] = []
    damage: Count = 0
    poison_damage: Count = 0
    """The part of the Skada that Motgift can heal."""
    fatigue: Count = 0
    bleeding: Small = 0
    """Skada each round."""
    complication_points: Count = 0
    reroll_used: bool = False
    treatment: Treatment | None = None
    doses: Annotated[list[ActiveDose], _FEW] = []
    work: Annotated[list[Work], _FEW] = []
    sleep: Sleep = Field(default_factory=Sleep)
    donning: Donning | None = None

    @classmethod
    def from_sheet(cls, sheet: Mapping[str, Any], rules: Rules[Any]) -> Self:
        character = validated(cls, read_sheet(read_keys(SHEET_KEYS, sheet, rules.tables), rules.tables))
        character.poison_damage = min(character.poison_damage, character.damage)
        listed = [*character.weapons, *character.items]
        for place, item in enumerate(listed):
            item.name = unused_name(item.name, [*listed[:place], *filter(None, [character.armour])])
        return character

    def as_seen(self, rules: Rules[Any]) -> Self:
        """Keep what shows from outside, and put ordinary numbers behind it."""
        seen, tables = super().as_seen(rules), rules.tables
        seen.count, seen.side = self.count, self.side
        seen.combat = seen.agility = _ORDINARY_ATTRIBUTE
        seen.damage = (0, seen.health + 1, DOWN * seen.health + 1)[min(self.stage(rules), DOWN)]
        if self.ready(tables, MELEE_WEAPON):
            seen.weapons = [Item(name="Vapen", kind=MELEE_WEAPON, bonus=_ORDINARY_WEAPON)]
        if self.ready(tables, "shield"):
            seen.items = [Item(name="Sköld", kind="shield")]
        return seen

    def has(self, skill: str) -> bool:
        return skill in self.skills

    def score(self, attribute: str | None) -> int:
        """Give a Grundegenskap, printed or the group's own."""
        return (
            int(getattr(self, attribute))
            if attribute in ATTRIBUTES
            else self.attributes.get(attribute or "", 0)
        )

    def has_habit(self, rules: OmenRules, terrain: str | None) -> bool:
        """Tell whether it has the right Vana. One that names no terrain holds while the scene names none."""
        if (row := rules.tables.terrains.get(terrain or "")) is None:
            return self.has("habit")
        named = (_QUALIFIED.fullmatch(each) for each in self.skills)
        habits = (
            found[2]
            for found in named
            if found and lookup(rules.tables.skills, found[1]) is rules.tables.skills["habit"]
        )
        return any(lookup(rules.tables.terrains, word) is row for each in habits for word in each.split(","))

    def knowledge_of(self, rules: OmenRules, *names: str) -> str:
        """Find its level of knowledge, from a skill such as “Ytlig kunskap (Extrakt)”."""
        written = set(map(folded, self.skills))
        for level in rules.tables.modifiers["knowledge"].rows.values():
            if any(folded(f"{word} ({name})") in written for word in level.spellings for name in names):
                return level.id
        return "none"

    @property
    def is_friendly(self) -> bool:
        return self.team == "party"

    @property
    def team(self) -> str:
        return folded(self.side or ("party" if self.is_pc else "foes"))

    @property
    def gear(self) -> list[Item]:
        return [*self.weapons, *filter(None, [self.armour]), *self.items]

    def owned(self, name: str | None) -> Item | None:
        """Find an item by its id, or by its name in any letter case."""
        gear, wanted = self.gear, folded(name or "")
        by_id = next((item for item in gear if name and item.id == name), None)
        return by_id or next((item for item in gear if folded(item.name) == wanted), None)

    def item(self, name: str, field: str = "item") -> Item:
        """Find an item like `owned`, and refuse if there is none."""
        if (found := self.owned(name)) is None:
            if is_thing_id(name):
                raise RuleError(msg("{name} no longer has that. Look again.", name=self.name), field)
            raise unknown(
                msg("Item of {name}", name=self.name), name, [each.name for each in self.gear], field
            )
        return found

    def ready(self, tables: OmenTables, *kinds: str) -> list[Item]:
        """List the usable items of these kinds that are at hand, in the sheet's order."""
        return [item for item in self.gear if item.kind in kinds and item.equipped and item.level(tables)]

    def armour_value(self, rules: OmenRules) -> int:
        """Give its Rustningsvärde. Armour that is half on protects by the share of weight classes reached."""
        if self.armour is None or not self.armour.level(rules.tables):
            return 0
        if self.donning is None:
            return self.armour.armour
        weights = list(rules.tables.weights)
        whole = weights.index(self.armour.weight) + 1 if self.armour.weight in weights else 1
        reached = sum(
            self.donning.rounds >= donning_rounds(rules, each, self.donning.helped) for each in weights
        )
        return self.armour.armour * min(reached, whole) // whole

    def temporary(self, rules: OmenRules) -> int:
        """Count the Påfrestning that only sleep, or the day's end, takes away."""
        if not (self.sleep.missed or self.sleep.stiffness) or rules.ruling("sleep") == "off":
            return 0
        if self.sleep.missed > 1 and self.health % 2 and rules.ruling("sleep-rounding") == "each-pass":
            return self.sleep.missed * -(-self.health // 2) + self.sleep.stiffness
        return -(-self.sleep.missed * self.health // 2) + self.sleep.stiffness

    def strain(self, rules: OmenRules) -> int:
        return self.damage + self.fatigue + self.temporary(rules)

    def stage(self, rules: OmenRules) -> int:
        return stage_at(self.strain(rules), self.health)

    def condition(self, rules: OmenRules) -> Condition:
        return _CONDITIONS[self.stage(rules)]

    def is_down(self, rules: OmenRules) -> bool:
        return self.stage(rules) >= DOWN

    def from_doses(self, modifier: Literal["fervour", "healing_cap"]) -> int:
        return sum(getattr(dose, modifier) for dose in self.doses if not dose.starts_in and dose.lasts != 0)

    def present_comfort(self, rules: OmenRules) -> int:
        """Give its Trevnad, which the draft rule lowers for one in Bara brokor."""
        undressed = folded(BREECHES) in map(folded, self.open_conditions) and rules.ruling("breeches") == "on"
        return self.comfort + rules.tables.drafts.breeches_comfort * undressed

    def bulk(self, rules: OmenRules) -> float:
        """Sum its Bök, on the scale of a human."""
        tables = rules.tables
        gear = sum(
            sized(rules, item.own_bulk(tables), self.size if item.size is None else item.size)
            for item in self.gear
        )
        doses = sum(stock.doses for stock in self.extracts) * tables.brewing.bulk_per_dose
        return gear + sum(stock.units for stock in self.materials) + doses

    def carrying_limit(self, rules: OmenRules) -> float | None:
        """Give the lower limit of Bärförmåga on the scale of a human. The upper one is twice that."""
        return None if self.capacity is None else sized(rules, self.capacity, self.size)

    def shown(self, rules: Rules[Any]) -> dict[str, Any]:
        shown = self.model_dump(mode="json", exclude=_LINKS)
        if self.armour is None or self.armour == Item(
            id=self.armour.id, name=PLAIN_ARMOUR, kind=ARMOUR, armour=self.armour.armour
        ):
            shown["armour"] = self.armour.armour if self.armour else 0
        return shown | {
            **{key: self.score(key) for key in rules.tables.attributes},
            "skills": self._skill_names(rules.tables),
            "condition": self.condition(rules),
            "dying": self.stage(rules) == DYING,
            "temporary": self.temporary(rules),
            "fervour": self.from_doses("fervour"),
            "bulk": self.bulk(rules),
            "present_comfort": self.present_comfort(rules),
        }

    def facts(self, rules: Rules[Any]) -> list[Fact]:
        tables: OmenTables = rules.tables
        scores = tuple(
            f"{row.name} {value}" for key, row in tables.attributes.items() if (value := self.score(key))
        )
        bulk, limit = self.bulk(rules), self.carrying_limit(rules)
        load = msg("{bulk} of {limit}/{double}", bulk=bulk, limit=limit, double=limit * 2) if limit else bulk
        optional: list[tuple[Message, Argument]] = [
            (msg("Temporary Påfrestning"), self.temporary(rules)),
            (msg("Blodförlust each round"), self.bleeding),
            (verbatim("Antal"), self.count if self.count > 1 else 0),
            (verbatim("Komplikationspoäng"), self.complication_points),
            (verbatim("Kampglöd"), self.from_doses("fervour")),
            (verbatim("Trevnad"), self.present_comfort(rules)),
            (verbatim("Läkningstak"), self.healing_cap + self.from_doses("healing_cap")),
            (msg("Attributes"), scores),
            (msg("Skills"), tuple(self._skill_names(tables))),
            (msg("Weapons"), tuple(item.described(rules) for item in self.weapons)),
            (msg("Armour"), self.armour.described(rules) if self.armour else ""),
            (msg("Items"), tuple(item.described(rules) for item in self.items)),
            (msg("Materials"), tuple(stock.described(tables) for stock in self.materials)),
            (msg("Extracts"), tuple(stock.described(tables) for stock in self.extracts)),
            (verbatim("Bök"), load),
        ]
        harm = msg(
            "{damage} Skada and {fatigue} Utmattning, Hälsa {health}",
            damage=self.damage,
            fatigue=self.fatigue,
            health=self.health,
        )
        return [
            Fact(msg("Condition"), stage_title(self.stage(rules))),
            Fact(verbatim("Påfrestning"), harm),
            *(Fact(label, value) for label, value in optional if value),
        ]

    def warnings(self, rules: Rules[Any]) -> list[Message]:
        tables: OmenTables = rules.tables
        materials = [item.material for item in self.gear] + [stock.material for stock in self.materials]
        missing = {key for key in materials if key and key not in tables.materials}
        missing |= {stock.extract for stock in self.extracts if stock.extract not in tables.extracts}
        missing |= {item.like for item in self.gear if item.like and not item.row(tables)}
        return [
            msg("{name} owns “{what}”, which the rules in use lack.", name=self.name, what=what)
            for what in sorted(missing)
        ]

    def _skill_names(self, tables: OmenTables) -> list[str]:
        return [tables.skills[skill].name if skill in tables.skills else skill for skill in self.skills]


SHEET_KEYS = Keys(OmenCharacter, SHEET_TERMS, also=UNSTORED_KEYS)
OmenWorld: TypeAlias = World[OmenTables, OmenCharacter]


def by_name(world: OmenWorld) -> list[OmenCharacter]:
    return sorted(world.characters.values(), key=lambda character: folded(character.name))


def unused_name(name: str, others: list[Item]) -> str:
    """Number a name that is taken, so that people can tell a Dolk from “Dolk 2”."""
    taken, found, number = {folded(item.name) for item in others}, name, 1
    while folded(found) in taken:
        number += 1
        found = f"{name[:75]} {number}"
    return found


def size_factor(rules: OmenRules, size: int) -> float:
    if not size or rules.ruling("size") == "off":
        return 1
    step = rules.tables.drafts.size_step
    return (1 + step) ** size if size != 1 and rules.ruling("size-growth") == "compound" else 1 + step * size


def sized(rules: OmenRules, bulk: float, size: int) -> float:
    """Give what a thing weighs when it is made for `size`."""
    factor = size_factor(rules, size)
    return bulk if factor == 1 else floor(bulk * factor * 2) / 2


def donning_rounds(rules: OmenRules, weight: str | None, helped: bool) -> int:
    alone = rules.tables.drafts.donning.get(weight or "light", 1)
    if weight == "heavy" and not helped and rules.ruling("heavy-donning") == "nine":
        return alone - 1
    return -(-alone // 2) if helped else alone
