"""Vern in a campaign: sheets, phased fights, magic, and gear that breaks."""

from typing import Any

from slagbord.core.combat.positions import Positions
from slagbord.core.state.clock import Clock
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Fact
from slagbord.core.state.tabletop import Tabletop
from slagbord.core.state.templates import Spawn, templates_in
from slagbord.messages import msg
from slagbord.vern.rolls.checks import check_classes
from slagbord.vern.rules.tables import VernTables
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.belongings import UseUp, VernBelongings
from slagbord.vern.tabletop.checks import CourageTest, PlainTest, standing_difficulties
from slagbord.vern.tabletop.definitions import DefineMonster, DefineSpell, Learn
from slagbord.vern.tabletop.demo import demo
from slagbord.vern.tabletop.fights import overview
from slagbord.vern.tabletop.fights.attacks import WeaponAttack
from slagbord.vern.tabletop.fights.declarations import Declare
from slagbord.vern.tabletop.fights.movement import Move
from slagbord.vern.tabletop.fights.roster import (
    EndFight,
    JoinFight,
    LeaveFight,
    Pass,
    RollInitiative,
    StartFight,
)
from slagbord.vern.tabletop.foes import VernFoes
from slagbord.vern.tabletop.gear import Drop, Equip, Give, PickUp, Reload, Repair
from slagbord.vern.tabletop.health import Damage, Heal, Rest
from slagbord.vern.tabletop.house_checks import HouseCheck
from slagbord.vern.tabletop.magic.casting import CastSpell, Release
from slagbord.vern.tabletop.procedures import rounds
from slagbord.vern.tabletop.scene import SetScene, Wait, scene_facts
from slagbord.vern.tabletop.sheet_forms import VernForms
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.state.library import Library, library_in
from slagbord.vern.tabletop.state.scene import Scene

__all__ = [
    "CastSpell",
    "CourageTest",
    "Damage",
    "Declare",
    "DefineMonster",
    "DefineSpell",
    "Drop",
    "EndFight",
    "Equip",
    "Give",
    "Heal",
    "JoinFight",
    "Learn",
    "LeaveFight",
    "Move",
    "Pass",
    "PickUp",
    "PlainTest",
    "Release",
    "Reload",
    "Repair",
    "Rest",
    "RollInitiative",
    "SetScene",
    "Spawn",
    "StartFight",
    "VernCharacter",
    "Wait",
    "WeaponAttack",
]


_COMMANDS: tuple[type[Command[Any, Any]], ...] = (
    PlainTest,
    CourageTest,
    WeaponAttack,
    CastSpell,
    Release,
    StartFight,
    RollInitiative,
    Declare,
    Move,
    Pass,
    Reload,
    PickUp,
    JoinFight,
    LeaveFight,
    EndFight,
    Damage,
    Heal,
    Rest,
    SetScene,
    Wait,
    Give,
    Equip,
    Drop,
    UseUp,
    Repair,
    DefineMonster,
    Spawn,
    DefineSpell,
    Learn,
)
_PRINTED = {each.id: each for each in _COMMANDS}


def _shown(world: VernWorld) -> dict[str, Any]:
    library = library_in(world)
    return overview.shown(world) | {
        "scene": world.get(Scene).model_dump(),
        "clock": world.get(Clock).model_dump(),
        "templates": [each.shown(world.rules) for each in templates_in(world)],
        "spells": [each.model_dump(mode="json") for each in library.spells],
    }


def _facts(world: VernWorld) -> list[Fact]:
    library, monsters = library_in(world), templates_in(world)
    stock = ((msg("Monster templates"), monsters), (msg("Spells"), library.spells))
    found = [Fact(label, tuple(each.name for each in kept)) for label, kept in stock if kept]
    sheets = (*world.characters.values(), *monsters)
    if undefined := library.undefined(spell for sheet in sheets for spell in sheet.spells):
        found.append(Fact(msg("Spells that are known but not defined"), tuple(undefined)))
    now = world.get(Clock).reading
    clock = Fact(msg("Clock"), msg("{time}, session {number}", time=now.text, number=now.session))
    return [clock, *overview.facts(world), *scene_facts(world), *found]


TABLETOP: Tabletop[VernTables, VernCharacter] = Tabletop(
    sheet=VernCharacter,
    documents=(FightState, Library, Scene, Clock, Positions),
    commands=lambda rules: _PRINTED | check_classes(rules, HouseCheck),
    shown=_shown,
    facts=_facts,
    forget=rounds.forget,
    demo=demo,
    forms=VernForms(),
    belongings=VernBelongings(),
    foes=VernFoes(),
    settle=rounds.settle,
    difficulties=standing_difficulties,
)
