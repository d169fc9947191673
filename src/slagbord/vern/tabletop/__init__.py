"""Vern in a campaign: sheets, phased fights, magic, and gear that breaks."""

from typing import Any

from slagbord.core.documents import Fact
from slagbord.core.tabletop import Tabletop
from slagbord.messages import msg
from slagbord.vern.tables import VernTables
from slagbord.vern.tabletop import board, rounds
from slagbord.vern.tabletop.attacking import WeaponAttack
from slagbord.vern.tabletop.base import VernCommand
from slagbord.vern.tabletop.casting import CastSpell, Release
from slagbord.vern.tabletop.declaring import Declare
from slagbord.vern.tabletop.defining import DefineMonster, DefineSpell, Learn, Spawn
from slagbord.vern.tabletop.demo import demo
from slagbord.vern.tabletop.equipment import Drop, Equip, Give, PickUp, Reload, Repair
from slagbord.vern.tabletop.fight import Fight, VernWorld
from slagbord.vern.tabletop.fighting import EndFight, JoinFight, LeaveFight, Pass, RollInitiative, StartFight
from slagbord.vern.tabletop.health import Damage, Heal, Rest
from slagbord.vern.tabletop.library import Library
from slagbord.vern.tabletop.sheet import Sheet
from slagbord.vern.tabletop.sheet_forms import VernForms
from slagbord.vern.tabletop.testing import CourageTest, PlainTest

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
    "Pass",
    "PickUp",
    "PlainTest",
    "Release",
    "Reload",
    "Repair",
    "Rest",
    "RollInitiative",
    "Spawn",
    "StartFight",
    "VernCharacter",
    "WeaponAttack",
]

VernCharacter = Sheet

_COMMANDS: tuple[type[VernCommand], ...] = (
    PlainTest,
    CourageTest,
    WeaponAttack,
    CastSpell,
    Release,
    StartFight,
    RollInitiative,
    Declare,
    Pass,
    Reload,
    PickUp,
    JoinFight,
    LeaveFight,
    EndFight,
    Damage,
    Heal,
    Rest,
    Give,
    Equip,
    Drop,
    Repair,
    DefineMonster,
    Spawn,
    DefineSpell,
    Learn,
)


def _shown(world: VernWorld) -> dict[str, Any]:
    library = world.get(Library)
    return board.shown(world) | {
        "templates": [each.shown(world.rules) for each in library.monsters],
        "spells": [each.model_dump(mode="json") for each in library.spells],
    }


def _facts(world: VernWorld) -> list[Fact]:
    library = world.get(Library)
    stock = ((msg("Monster templates"), library.monsters), (msg("Spells"), library.spells))
    return board.facts(world) + [
        Fact(label, tuple(each.name for each in kept)) for label, kept in stock if kept
    ]


TABLETOP: Tabletop[VernTables, Sheet] = Tabletop(
    sheet=Sheet,
    documents=(Fight, Library),
    commands=lambda rules: {command.id: command for command in _COMMANDS},
    shown=_shown,
    facts=_facts,
    forget=rounds.forget,
    demo=demo,
    forms=VernForms(),
    settle=rounds.settle,
)
