"""The sheet of a character or a monster."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field

from slagbord.core.effects.matching import NOBODY
from slagbord.core.effects.model import EffectSource
from slagbord.core.model import validated
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.belongings import MAX_COUNT
from slagbord.core.state.documents import MAX_HEALTH, Between, Character, Fact, Name
from slagbord.core.state.spelling import Keys, common_values, is_nothing, listed
from slagbord.errors import InputError, LimitError
from slagbord.messages import Argument, Message, msg, signed, verbatim
from slagbord.vern.rolls.trials import REMOVED_ATTRIBUTE
from slagbord.vern.rules.effects import exhaustion
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Armour
from slagbord.vern.rules.tables import MAX_NUMBER, VernRules
from slagbord.vern.rules.trials import STANDARD_DIFFICULTY, attribute_trial
from slagbord.vern.sheet.items import Amount, OwnedArmour, OwnedWeapon, Positive, Signed
from slagbord.vern.sheet.plain_items import PlainItem
from slagbord.vern.sheet.spells import KnownSpell
from slagbord.vern.sheet.terms import SHEET_TERMS, whole

MAX_ITEMS = 50
MAX_PLAIN_ITEMS = 200
ATTRIBUTES = ("might", "agility", "awareness", "resonance", "presence")
_STARTING_COURAGE = 12

UNNAMED_ATTACK = "Angrep"
_SHORT_FORMS = ("game", "hp", "max_hp", "vern", "damage_die")
_WORKED_OUT = ("out", "exhausted", "steps", "bonuses")


class VernCharacter(Character):
    base_hp: Annotated[int, Between(-MAX_NUMBER, MAX_HEALTH)] = 12
    might: Signed = 0
    agility: Signed = 0
    awareness: Signed = 0
    resonance: Signed = 0
    presence: Signed = 0
    attributes: Annotated[dict[Name, Signed], Field(max_length=MAX_ITEMS)] = {}
    """The scores in a group's own attributes, by id."""
    courage: Amount = _STARTING_COURAGE
    max_courage: Amount = _STARTING_COURAGE
    base_steps: Amount = 6
    weapons: Annotated[list[OwnedWeapon], Field(max_length=MAX_ITEMS)] = []
    two_handed: bool | None = None
    """The grip on an Allsidig weapon. None leaves it to whether there is a shield to hold."""
    armour: OwnedArmour | None = None
    spare_armours: Annotated[list[OwnedArmour], Field(max_length=MAX_ITEMS)] = []
    items: Annotated[list[PlainItem], Field(max_length=MAX_PLAIN_ITEMS)] = []
    spells: Annotated[list[KnownSpell], Field(max_length=MAX_ITEMS)] = []
    talents: Annotated[list[Name], Field(max_length=MAX_ITEMS)] = []
    """By name. One that the rules have no row for is a label."""
    hit_difficulty: Positive = STANDARD_DIFFICULTY
    dodge_difficulty: Positive = STANDARD_DIFFICULTY
    ally: bool = False
    """Fights on the players' side, as a Følgesvenn does."""
    damage_taken: Annotated[int, Between(0, MAX_HEALTH + MAX_NUMBER)] = 0
    shaken: bool = False

    @property
    def is_friendly(self) -> bool:
        return self.is_pc or self.ally

    @property
    def max_hp(self) -> int:
        return max(1, self.base_hp + self.might)

    @property
    def hp(self) -> int:
        return max(0, self.max_hp - self.damage_taken)

    @property
    def out(self) -> bool:
        return self.hp == 0

    def score(self, attribute: str) -> int:
        own: int = getattr(self, attribute) if attribute in ATTRIBUTES else self.attributes.get(attribute, 0)
        return own

    def talent_rows(self, rules: VernRules) -> list[EffectSource]:
        rows = (lookup(rules.tables.talents, name) for name in self.talents)
        return list({row.id: row for row in rows if row}.values())

    def worn(self, rules: VernRules) -> Armour:
        return self.armour.now(rules) if self.armour else Armour()

    def steps(self, rules: VernRules) -> int:
        """Give its Skritt, after armour."""
        return max(0, self.base_steps + int(self.armour.values(rules)["steps"] if self.armour else 0))

    def bonuses(self, rules: VernRules) -> dict[str, int]:
        """Give the bonus of each save, sense and the like, after S.Mod and talents."""
        rules = rules.fresh()
        rested = Fighter(armour=self.worn(rules), bearer=NOBODY.carrying(self.talent_rows(rules)))
        return {
            kind.id: attribute_trial(rules, rested, kind, self.score(kind.attribute)).bonus
            for kind in rules.tables.tests.values()
            if kind.id != kind.attribute
        }

    def as_seen(self, rules: VernRules) -> Self:
        """Keep what the players' screens show of it. Its gear is on none, and would give its Vern away."""
        seen = super().as_seen(rules)
        return seen.model_copy(update={"ally": self.ally, "damage_taken": seen.max_hp if self.out else 0})

    def carry(self, item: OwnedWeapon) -> None:
        if len(self.weapons) >= MAX_ITEMS:
            raise LimitError(
                msg("A sheet holds at most {limit} weapons. Remove some.", limit=MAX_ITEMS), "weapons"
            )
        taken = {each.serial for each in self.weapons}
        if not item.serial or item.serial in taken:
            item.serial = max(taken, default=0) + 1
        self.weapons.append(item)

    def carry_armour(self, item: OwnedArmour) -> None:
        self._require_room(len(self.spare_armours), MAX_ITEMS)
        self.spare_armours.append(item)

    def pack(self, item: PlainItem) -> None:
        """Add a plain item, to the pile of its name if there is one."""
        pile = next((each for each in self.items if folded(each.name) == folded(item.name)), None)
        if pile and pile.count + item.count <= MAX_COUNT:
            pile.count += item.count
        else:
            self._require_room(len(self.items), MAX_PLAIN_ITEMS)
            self.items.append(item)

    def use_up(self, item: PlainItem, count: int) -> None:
        item.count -= count
        self.items = [each for each in self.items if each.count]

    def _require_room(self, held: int, limit: int) -> None:
        if held >= limit:
            refusal = msg("{name} has room for at most {limit} such things.", name=self.name, limit=limit)
            raise LimitError(refusal, "item")

    @classmethod
    def from_sheet(cls, sheet: Mapping[str, Any], rules: VernRules) -> Self:
        values = proper_keys(sheet, rules)
        short = {key: values.pop(key) for key in _SHORT_FORMS if key in values}
        monster = values.get("kind") == "monster"
        if "damage_die" in short or (monster and "weapons" not in values):
            bite = {"name": UNNAMED_ATTACK, "die": short.get("damage_die", 6), "natural": True}
            values["weapons"] = [bite, *listed(values.get("weapons", []))]
        weapons = listed(values.pop("weapons", []))
        _read_parts(values, rules)
        read = validated(cls, usual_values(rules) | values)
        items = [
            OwnedWeapon.read(each, rules, f"weapons.{number}.", natural=monster)
            for number, each in enumerate(weapons[: MAX_ITEMS + 1], 1)
        ]
        for item in items:
            read.carry(item)
        if "courage" not in values:
            read.courage = min(read.courage, read.max_courage)
        read.max_courage = max(read.max_courage, read.courage)
        read._take_derived(short, rules, has_base="base_hp" in values)
        return read

    def _take_derived(self, short: Mapping[str, Any], rules: VernRules, has_base: bool) -> None:
        most = short.get("max_hp", None if has_base else short.get("hp"))
        if most is not None and (most := whole(most, "hp", MAX_HEALTH)) not in (0, self.max_hp):
            self.base_hp = most - self.might
        if "hp" in short:
            self.damage_taken = self.max_hp - whole(short["hp"], "hp", self.max_hp)
        if "vern" in short and (vern := whole(short["vern"], "vern", MAX_NUMBER)) != self.worn(rules).vern:
            self.armour = self.armour or OwnedArmour(natural=True)
            self.armour.set_vern(rules, vern)

    def shown(self, rules: VernRules) -> dict[str, Any]:
        derived = {
            "hp": self.hp,
            "max_hp": self.max_hp,
            "vern": self.worn(rules).vern,
            "out": self.out,
            "exhausted": bool(exhaustion(rules, self.courage)),
            "steps": self.steps(rules),
            "attributes": {key: 0 for key in rules.tables.attributes if key not in ATTRIBUTES}
            | self.attributes,
            "bonuses": self.bonuses(rules),
            "weapons": [{"id": item.id, **item.values(rules)} for item in self.weapons],
            "armour": self.armour and {"id": self.armour.id, **self.armour.values(rules)},
            "spare_armours": [{"id": item.id, **item.values(rules)} for item in self.spare_armours],
        }
        with_lists: dict[str, Any] = json.loads(json.dumps(derived))
        return self.model_dump(mode="json") | with_lists

    def facts(self, rules: VernRules) -> list[Fact]:
        tests = rules.tables.tests
        states = (
            (self.out, msg("Out")),
            (bool(exhaustion(rules, self.courage)), msg("Utmattet")),
            (self.shaken, msg("Shaken")),
        )
        found: list[tuple[Message, Argument]] = [
            (msg("HP"), f"{self.hp}/{self.max_hp}"),
            (msg("State"), tuple(label for holds, label in states if holds)),
            (msg("Vern"), armour_text(self.armour, rules) if self.armour else 0),
            (msg("Weapons"), tuple(weapon_text(item, rules) for item in self.weapons)),
            (msg("Spare armour"), tuple(armour_text(item, rules) for item in self.spare_armours)),
            (msg("Items"), tuple(item.title for item in self.items)),
            (msg("Talents"), tuple(self.talents)),
            (msg("Spells"), tuple(spell.name for spell in self.spells)),
        ]
        if self.kind == "monster":
            found += [(msg("VG to hit"), self.hit_difficulty), (msg("VG to dodge"), self.dodge_difficulty)]
        else:
            bonuses = self.bonuses(rules)
            found += [
                (msg("Pågangsmot"), f"{self.courage}/{self.max_courage}"),
                (
                    msg("Attributes"),
                    tuple(f"{tests[key].name} {signed(self.score(key))}" for key in rules.tables.attributes),
                ),
                (
                    msg("Bonuses"),
                    tuple(f"{tests[key].name} {signed(value)}" for key, value in bonuses.items()),
                ),
                (msg("Skritt"), self.steps(rules)),
            ]
        return [Fact(label, value) for label, value in found if value != ()]

    def warnings(self, rules: VernRules) -> list[Message]:
        gone = [item.type for item in self.weapons if item.type not in rules.tables.weapons]
        if self.armour and self.armour.type not in rules.tables.armours:
            gone.append(self.armour.type)
        return [
            msg("{name} has gear of the type {type}, which the rules lack.", name=self.name, type=each)
            for each in gone
            if each
        ]


_KEYS = Keys(VernCharacter, SHEET_TERMS, also=_SHORT_FORMS)


def usual_values(rules: VernRules) -> dict[str, int]:
    """Give what a sheet gets where it is silent."""
    numbers = rules.tables.numbers
    standard = dict.fromkeys(("hit_difficulty", "dodge_difficulty"), numbers.standard_difficulty)
    return {
        "base_hp": numbers.base_hp,
        "courage": numbers.courage,
        "max_courage": numbers.courage,
        **standard,
    }


def proper_keys(sheet: Mapping[str, Any], rules: VernRules) -> dict[str, Any]:
    """Spell a sheet's keys as its fields. A group's own attributes may stand beside the printed ones."""
    own = {key: row for key, row in rules.tables.attributes.items() if key not in ATTRIBUTES}
    if scores := {key: row.id for key in sheet if own and (row := lookup(own, str(key)))}:
        nested = given if isinstance(given := sheet.get("attributes"), Mapping) else {}
        rest = {key: value for key, value in sheet.items() if key not in scores}
        sheet = rest | {"attributes": {**nested, **{scores[key]: sheet[key] for key in scores}}}
    for key in sheet:
        if folded(str(key)) in REMOVED_ATTRIBUTE:
            raise InputError(msg("Intellekt has been removed from the game. Take it off the sheet."), key)
    if all(key in sheet for key in _WORKED_OUT):
        sheet = {key: value for key, value in sheet.items() if key not in _WORKED_OUT}
    return common_values(_KEYS.read(sheet), "Vern")


def _read_parts(values: dict[str, Any], rules: VernRules) -> None:
    values["spells"] = [
        KnownSpell.read(each, f"spells.{number}.")
        for number, each in enumerate(listed(values.get("spells", [])), 1)
    ]
    if isinstance(scores := values.get("attributes"), Mapping):
        rows = rules.tables.attributes
        values["attributes"] = {
            kind.id if (kind := lookup(rows, str(key))) else key: scores[key] for key in scores
        }
    values["talents"] = [
        row.name or row.id if (row := lookup(rules.tables.talents, str(each))) else each
        for each in listed(values.get("talents", []))
    ]
    values["items"] = [
        PlainItem.read(each, f"items.{number}.")
        for number, each in enumerate(listed(values.get("items", []), "items"), 1)
    ]
    values["spare_armours"] = [
        OwnedArmour.read(each, rules) for each in listed(values.get("spare_armours", []))
    ]
    if (armour := values.pop("armour", None)) and not is_nothing(armour):
        values["armour"] = OwnedArmour.read(armour, rules)


def armour_text(item: OwnedArmour, rules: VernRules) -> str:
    values = item.values(rules)
    return f"{values['vern']}/{values['max_vern']} {values['name'] or ''}".strip()


def weapon_text(item: OwnedWeapon, rules: VernRules) -> Message:
    weapon = item.now(rules)
    text = f"{weapon.name} " + "/".join(
        weapon.dice_text(die) for die in (weapon.die, weapon.two_handed_die) if die
    )
    if weapon.durability is not None:
        text += f" {weapon.durability}/{item.new(rules).durability}"
    if weapon.broken:
        return msg("{weapon} (broken)", weapon=text)
    if item.place == "ground":
        return msg("{weapon} (on the ground)", weapon=text)
    return verbatim(text) if item.loaded else msg("{weapon} (not loaded)", weapon=text)
