"""The shape of OMEN's data files, which are validated when they are loaded."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from slagbord.core.actions.report import Tone
from slagbord.core.effects.model import EffectSource
from slagbord.core.effects.vocabulary import EffectTables, Vocabulary
from slagbord.core.model import Model, Text, validated
from slagbord.core.rules.references import RefersTo
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, Table, in_one, lookup, read_data
from slagbord.errors import InputError, unknown
from slagbord.messages import msg
from slagbord.omen.rules import effect_words
from slagbord.omen.rules.gear_tables import Count, GearTables, Positive
from slagbord.omen.rules.impacts import MAX_TARGETS, CheckDefence, Impact, Side
from slagbord.omen.rules.play_tables import FightAction, PlayTables

Degree = Literal["VML", "ML", "DL", "L", "VL"]
EffectValue: TypeAlias = bool | int | float | str | None
Sides = Annotated[int, Field(ge=2, le=100)]
ANY_SKILL = "any"
ATTRIBUTES = ("combat", "agility", "knowledge", "spirit", "physique", "experience")
"""The printed ones, which are keys of a sheet."""


class RollNumbers(Model):
    dice: Annotated[int, Field(ge=1, le=3)]
    sides: Annotated[int, Field(ge=2, le=20)]
    skill_bonus: int
    take_time_bonus: int
    complication_bonus: Count
    untrained_resistance: int
    mishap_divisor: Annotated[int, Field(ge=1)]


class Band(Row):
    highest: int | None = None
    tone: Tone


class ComplicationCost(Row):
    """What a Komplikation can cost."""

    sides: Sides = 6
    up_to: int = 0


class ModifierRow(Row):
    resistance: int


class ModifierTable(Model):
    label: Text
    rows: Table[ModifierRow]


class EffectRow(Row):
    values: dict[str, Text] = {}
    values_from: Literal["qualities", "degrees", "complications", "conditions", "bleedings"] | None = None
    hidden: bool = False


class ResultRoll(Model):
    count: Annotated[int, Field(ge=1, le=50)] = 1
    sides: Sides
    times: int = 1
    hidden: bool = False


class SecondChance(Model):
    """One more die decides which of two other results this one counts as."""

    sides: Sides
    at_least: int
    gives: Annotated[Degree, RefersTo("degrees")]
    otherwise: Annotated[Degree, RefersTo("degrees")]


class CheckResult(Model):
    text: Text
    effects: dict[str, EffectValue] = {}
    rolls: dict[str, ResultRoll] = {}
    second_chance: SecondChance | None = None
    target: Impact | None = None
    actor: Impact | None = None


class TakeTime(Model):
    minutes: Annotated[int, Field(ge=0)] = 0


class CheckRow(Row):
    attribute: Annotated[str | None, RefersTo("attributes")] = None
    skill: Annotated[str | None, RefersTo("skills", also=(ANY_SKILL,))] = None
    training: Annotated[str | None, RefersTo("skills")] = None
    """The skill without which the Motstånd rises."""
    gear: Text | None = None
    gear_needs_time: bool = False
    physical: bool = False
    minutes: Annotated[int, Field(ge=0)] = 0
    take_time: TakeTime | None = None
    no_time: Text | None = None
    remark: Text | None = None
    modifiers: Annotated[dict[str, str], RefersTo("modifiers")] = {}
    complications: Annotated[tuple[str, ...], RefersTo("complications")] = ()
    spell: bool = False
    """It is a roll of Kraft, and its defence is Motstå kraft."""
    requires: Annotated[str | None, RefersTo("skills")] = None
    """The skill or talent without which it cannot be used."""
    cost: Annotated[int, Field(ge=0, le=10)] | None = None
    """Handlingspoäng of one's own turn. Without a cost it can be rolled at any time in a fight."""
    targets: Annotated[int, Field(ge=0, le=MAX_TARGETS)] | None = None
    """The most that one roll can have. Left out, it has one if anything speaks of a target."""
    range: Literal["melee", "ranged"] = "ranged"
    metres: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """How far away a target can be."""
    defence: CheckDefence | None = None
    while_down: bool = False
    """One who is Sänkt can roll it too."""
    results: Annotated[dict[Degree, CheckResult], Field(min_length=5), RefersTo("degrees", keys=True)]

    def impacts(self, side: Side) -> dict[Degree, Impact]:
        return {degree: found for degree, each in self.results.items() if (found := getattr(each, side))}

    @property
    def most_targets(self) -> int:
        return int(bool(self.defence or self.impacts("target"))) if self.targets is None else self.targets

    @property
    def reaches_sheets(self) -> bool:
        """Tell whether it is more than a roll whose effects are reported."""
        keys = (self.spell, self.requires, self.cost is not None, self.while_down)
        return bool(any(keys) or self.most_targets or self.impacts("actor"))

    def is_open_to(self, skills: Iterable[str], tables: "OmenTables") -> bool:
        """Tell whether one with these skills can use it. A sheet may hold a skill by name."""
        known = (lookup(tables.skills, name) for name in skills)
        return self.requires is None or any(row and row.id == self.requires for row in known)

    def duration(self, take_time: bool) -> int:
        """In minutes."""
        return self.minutes + (self.take_time.minutes if take_time and self.take_time else 0)


class AttackNumbers(Model):
    most_aim: Annotated[int, Field(ge=0, le=10)]


class Distance(Model):
    metres: Count
    resistance: int


class GroupSize(Model):
    size: Positive
    bonus: int


class Shooting(Model):
    wind: int
    moving: int
    shield: int
    long_shot_bonus: int
    sharpshooter_bonus: int | None = None
    """An older way to set the bonus of Skarpskytt's first effect."""
    unaimed_sharpshooter_bonus: int
    distances: Annotated[tuple[Distance, ...], Field(min_length=1)]
    numbers: Annotated[tuple[GroupSize, ...], Field(min_length=1)]
    friendly_fire: dict[str, Annotated[tuple[Degree | Literal[""], ...], Field(min_length=2)]]


class Height(Model):
    metres: Count
    dice: Annotated[int, Field(ge=0, le=20)]


class Falls(Model):
    heights: Annotated[tuple[Height, ...], Field(min_length=1)]


class Ground(Row):
    damage_bonus: int


class MonsterRow(EffectSource):
    """A sheet in the rules. A sheet that is `like` it copies its numbers, and follows its effects."""

    health: Annotated[int, Field(ge=1, le=1000)] = 10
    attributes: Annotated[
        dict[str, Annotated[int, Field(ge=-100, le=100)]], RefersTo("attributes", keys=True)
    ] = {}
    skills: Annotated[tuple[str, ...], Field(max_length=50), RefersTo("skills")] = ()
    weapons: Annotated[tuple[Annotated[str, Field(min_length=1)], ...], Field(max_length=20)] = ()
    """As on a sheet: the name of a row, or such as “Bett +2”."""
    armour: Annotated[int, Field(ge=0, le=100)] = 0
    count: Annotated[int, Field(ge=1, le=10_000)] = 1
    size: Annotated[int, Field(ge=-1, le=10)] = 0
    sentient: bool = True


class OmenTables(GearTables, PlayTables, EffectTables):
    roll: RollNumbers
    degrees: Table[Band]
    attributes: Table[Row]
    skills: Table[EffectSource]
    complications: Table[ComplicationCost]
    modifiers: dict[str, ModifierTable]
    effects: Table[EffectRow]
    checks: Table[CheckRow]
    attacks: AttackNumbers
    shooting: Shooting
    falls: Falls
    grounds: Table[Ground]
    terrains: Table[Row]
    monsters: Table[MonsterRow] = {}

    def vocabulary(self) -> Vocabulary:
        kinds = {key: self.recipes[key] for key in ("melee-weapon", "ranged-weapon")}
        states = in_one(effect_words.STATES, self.conditions)
        return Vocabulary(
            effect_words.subjects(self.checks, in_one(self._checks_as_actions(), self.fight_actions)),
            {
                "light": self.modifiers["light-for-shooting"].rows,
                "terrain": self.terrains,
                "weapon": in_one(kinds, effect_words.WAYS_TO_FIGHT, self.forms, self.weights, self.weapons),
                "range": effect_words.RANGES,
                "state": states,
                "target_state": states,
            },
            effect_words.CHANGE_NAMES,
        )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        tops = [band.highest for band in self.degrees.values() if band.highest is not None]
        if len(tops) != len(self.degrees) - 1 or tops != sorted(set(tops)):
            raise InputError(
                msg("degrees: each band but the last needs a top above the one before."), "degrees"
            )
        for path, names, table in (*self._check_references(), *self.gear_references()):
            for name in names:
                if name is not None and name not in table:
                    raise unknown(path, name, table, path)
        if (bonus := self.shooting.sharpshooter_bonus) is not None:
            talent = self.skills["sharpshooter"]
            first = (each.model_copy(update={"bonus": bonus}) for each in talent.effects[:1])
            self.skills[talent.id] = talent.model_copy(update={"effects": (*first, *talent.effects[1:])})
        self.fight_actions.update(self._checks_as_actions())
        return self

    def _checks_as_actions(self) -> dict[str, FightAction]:
        """Make a fight action of each check that has a cost, so that it is paid for like any other."""
        return {
            row.id: FightAction(id=row.id, name=row.name, label=row.label, status=row.status, cost=row.cost)
            for row in self.checks.values()
            if row.cost is not None
        }

    def _check_references(self) -> Iterator[tuple[str, Iterable[str | None], Mapping[str, object]]]:
        for check in self.checks.values():
            path = f"checks.{check.id}"
            yield f"{path}.attribute", [check.attribute], self.attributes
            yield f"{path}.skill", [check.skill], {**self.skills, ANY_SKILL: None}
            yield f"{path}.training", [check.training], self.skills
            yield f"{path}.modifiers", check.modifiers.values(), self.modifiers
            yield f"{path}.complications", check.complications, self.complications


OmenRules: TypeAlias = Rules[OmenTables]


@cache
def _printed_tables() -> OmenTables:
    return validated(OmenTables, read_data("slagbord.omen"))


def default_rules() -> OmenRules:
    return Rules(_printed_tables())
