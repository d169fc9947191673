"""OMEN in a campaign: sheets, the scene, clocks and fights."""

from slagbord.core.tabletop import Tabletop
from slagbord.omen.tables import OmenTables
from slagbord.omen.tabletop import overview
from slagbord.omen.tabletop.attacks import MeleeAttack, RangedAttack
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.demo import demo
from slagbord.omen.tabletop.doses import TakeDose
from slagbord.omen.tabletop.everyday import Damage, Drop, Equip, Give, Heal
from slagbord.omen.tabletop.field_checks import (
    Climb,
    FirstAid,
    FollowTracks,
    Persuade,
    PlainCheck,
    Recall,
    TakeFall,
    WearItem,
)
from slagbord.omen.tabletop.fight import Fight, Procedure
from slagbord.omen.tabletop.fighting import (
    Aim,
    Defend,
    EndFight,
    JoinFight,
    LeaveFight,
    Load,
    Manoeuvre,
    Move,
    NextTurn,
    StartFight,
    leave_fight,
)
from slagbord.omen.tabletop.passing import NewSession, Rest, Sail, SetScene, Wait
from slagbord.omen.tabletop.scene import Locks, Scene, Stretch
from slagbord.omen.tabletop.sheet import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.stealth import Notice, PickLock, SenseNear, SetLock, Sneak
from slagbord.omen.tabletop.turns import leave_patients
from slagbord.omen.tabletop.workshop import BrewExtract, CraftItem, RepairItem

__all__ = [
    "TABLETOP",
    "Aim",
    "BrewExtract",
    "Climb",
    "CraftItem",
    "Damage",
    "Defend",
    "Drop",
    "EndFight",
    "Equip",
    "FirstAid",
    "FollowTracks",
    "Give",
    "Heal",
    "JoinFight",
    "LeaveFight",
    "Load",
    "Manoeuvre",
    "MeleeAttack",
    "Move",
    "NewSession",
    "NextTurn",
    "Notice",
    "OmenCharacter",
    "Persuade",
    "PickLock",
    "PlainCheck",
    "RangedAttack",
    "Recall",
    "RepairItem",
    "Rest",
    "Sail",
    "SenseNear",
    "SetLock",
    "SetScene",
    "Sneak",
    "StartFight",
    "TakeDose",
    "TakeFall",
    "Wait",
    "WearItem",
]

_COMMANDS: tuple[type[OmenCommand], ...] = (
    PlainCheck,
    MeleeAttack,
    RangedAttack,
    CraftItem,
    BrewExtract,
    RepairItem,
    FirstAid,
    Climb,
    Notice,
    SenseNear,
    Recall,
    Persuade,
    FollowTracks,
    PickLock,
    TakeFall,
    WearItem,
    Damage,
    Heal,
    Rest,
    Give,
    Equip,
    Drop,
    TakeDose,
    SetScene,
    Wait,
    Sail,
    NewSession,
    SetLock,
    Sneak,
    StartFight,
    JoinFight,
    LeaveFight,
    NextTurn,
    EndFight,
    Defend,
    Manoeuvre,
    Aim,
    Load,
    Move,
)


def _forget(world: OmenWorld, character: OmenCharacter) -> None:
    leave_fight(world, character)
    leave_patients(world, character)
    for lock in world.get(Locks).locks:
        lock.failed.pop(character.id, None)
    world.get(Stretch).sightings.pop(character.id, None)
    if world.get(Stretch).sneaker == character.id:
        world.put(Stretch())


TABLETOP: Tabletop[OmenTables, OmenCharacter] = Tabletop(
    sheet=OmenCharacter,
    documents=(Scene, Fight, Procedure, Locks, Stretch),
    commands=lambda rules: {command.id: command for command in _COMMANDS},
    shown=overview.shown,
    facts=overview.facts,
    forget=_forget,
    demo=demo,
)
