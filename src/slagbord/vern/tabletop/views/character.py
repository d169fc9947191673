"""Shows one character's sheet, and its part in the round."""

from pydantic import Field

from slagbord.core.book import described
from slagbord.core.model import Model, Text
from slagbord.core.rules.tables import lookup
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.tables import KindOfTest, VernRules
from slagbord.vern.rules.trials import attribute_trial
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import grip_of
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import Combatant, FightState, VernWorld
from slagbord.vern.tabletop.state.library import spells_of
from slagbord.vern.tabletop.state.scene import fighter_in
from slagbord.vern.tabletop.views import moves
from slagbord.vern.tabletop.views.belongings import (
    SeenArmour,
    SeenItem,
    SeenSpell,
    SeenWeapon,
    seen_armour,
    seen_spell,
    seen_weapon,
)
from slagbord.vern.tabletop.views.moves import ActionButton
from slagbord.vern.tabletop.views.phases import Standing, standing_of


class Score(Model):
    """A kind of test, with all that its roll adds."""

    id: str
    name: str
    meaning: Text
    bonus: int
    attribute: int = Field(exclude=True)


class OwnTurn(Model):
    """`choices` are what may be declared: at first, or as a correction once something is `declared`."""

    standing: Standing
    declared: Text | None
    when: Text | None
    weapon: int | None
    thrown: bool
    spell: SeenSpell | None
    choices: tuple[ActionButton, ...]
    deeds: tuple[ActionButton, ...]


class SeenTests(Model):
    """The numbers of a sheet that everyday rolls use."""

    out: bool
    monster: bool
    attributes: tuple[Score, ...]
    tests: tuple[Score, ...]
    hindrances: tuple[Text, ...]
    steps: int
    hit_difficulty: int | None
    dodge_difficulty: int | None


class SeenSheet(SeenTests):
    """`turn` is None outside a fight. `foes` holds the ids of the likely targets."""

    weapons: tuple[SeenWeapon, ...]
    armour: SeenArmour | None
    spare_armours: tuple[SeenArmour, ...]
    plain_items: tuple[SeenItem, ...] = Field(exclude=True)
    spells: tuple[SeenSpell, ...]
    pending: SeenSpell | None
    turn: OwnTurn | None
    foes: tuple[str, ...]
    talents: tuple[tuple[str, tuple[Text, ...]], ...] = Field(exclude=True)
    """Each name, with what it does."""
    checks: tuple[ActionButton, ...] = Field(exclude=True)
    """The group's own checks that need no declaration now."""


def sheet_view(world: VernWorld, sheet: VernCharacter, player: str | None) -> SeenSheet:
    rules, fight = world.rules, world.get(FightState)
    grip, part = grip_of(rules, sheet), fight.fighters.get(sheet.id)
    fighter = fighter_in(world, sheet.without_secret_conditions(), grip)
    pending = next((each.spell for each in fight.queue if each.caster == sheet.id), None)
    return SeenSheet(
        **dict(_tests(rules, sheet, fighter)),
        weapons=tuple(
            seen_weapon(world, sheet, fighter, grip, number, item)
            for number, item in enumerate(sheet.weapons, 1)
        ),
        armour=seen_armour(rules, sheet.armour) if sheet.armour else None,
        spare_armours=tuple(seen_armour(rules, each) for each in sheet.spare_armours),
        plain_items=tuple(SeenItem(id=each.id, title=each.title, count=each.count) for each in sheet.items),
        spells=tuple(seen_spell(rules, each) for each in spells_of(world, sheet)),
        pending=seen_spell(rules, pending) if pending else None,
        talents=tuple(
            (name, tuple(described(row, rules.tables)) if (row := lookup(rules.tables.talents, name)) else ())
            for name in sheet.talents
        ),
        checks=tuple(
            ActionButton(
                command=row.id, label=row.title, hint=row.text, fields={"actor": sheet.id}, asks=True
            )
            for row in rules.tables.checks.values()
            if not (sheet.out or (part and row.phase))
        ),
        turn=_turn(world, sheet, part) if part else None,
        foes=_in_sight(turns.targets(world, sheet), player is None)
        if part
        else _other_side(world, sheet.is_pc, player is None),
    )


def tests_view(world: VernWorld, sheet: VernCharacter) -> SeenTests:
    return _tests(world.rules, sheet, fighter_in(world, sheet, grip_of(world.rules, sheet)))


def _tests(rules: VernRules, sheet: VernCharacter, fighter: Fighter) -> SeenTests:
    scores = [_score(rules, sheet, fighter, kind) for kind in rules.tables.tests.values()]
    return SeenTests(
        out=sheet.out,
        monster=fighter.monster,
        attributes=tuple(each for each in scores if each.id in rules.tables.attributes),
        tests=tuple(each for each in scores if each.id not in rules.tables.attributes),
        hindrances=attribute_trial(rules, fighter, None, 0).disadvantage.causes,
        steps=sheet.steps(rules),
        hit_difficulty=sheet.hit_difficulty if fighter.monster else None,
        dodge_difficulty=sheet.dodge_difficulty if fighter.monster else None,
    )


def _score(rules: VernRules, sheet: VernCharacter, fighter: Fighter, kind: KindOfTest) -> Score:
    score = sheet.score(kind.attribute)
    bonus = attribute_trial(rules, fighter, kind, score).bonus
    return Score(id=kind.id, name=kind.name or kind.id, meaning=kind.title, bonus=bonus, attribute=score)


def _other_side(world: VernWorld, is_pc: bool, master: bool) -> tuple[str, ...]:
    standing = (each for each in world.characters.values() if each.is_pc != is_pc and not each.out)
    return _in_sight(turns.by_name(standing), master)


def _in_sight(sheets: list[VernCharacter], master: bool) -> tuple[str, ...]:
    return tuple(each.id for each in sheets if master or not each.hidden)


def _turn(world: VernWorld, sheet: VernCharacter, part: Combatant) -> OwnTurn:
    rules, declared = world.rules, part.declared
    item = turns.implement(sheet, declared) if declared else None
    correcting = moves.may_correct(world, sheet)
    choosing = correcting or moves.is_to_declare(world, sheet)
    return OwnTurn(
        standing=standing_of(world, sheet, part),
        declared=turns.worded(rules, sheet, declared) if declared else None,
        when=turns.PHASES[turns.phase_of(rules, sheet, declared)] if declared else None,
        weapon=sheet.weapons.index(item) + 1 if item else None,
        thrown=declared is not None and declared.action == "throw",
        spell=seen_spell(rules, declared.spell) if declared and declared.spell else None,
        choices=moves.declarations(world, sheet, correct=correcting) if choosing else (),
        deeds=moves.actions(world, sheet),
    )
