"""OMEN in a campaign: sheets, the scene, clocks and fights."""

from slagbord.core.tabletop import Tabletop
from slagbord.omen.checks.house import with_house_checks
from slagbord.omen.tables import OmenTables
from slagbord.omen.tabletop import overview
from slagbord.omen.tabletop.attacks import MeleeAttack, RangedAttack
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.demo import demo
from slagbord.omen.tabletop.doses import TakeDose
from slagbord.omen.tabletop.everyday import Damage, Heal
from slagbord.omen.tabletop.field_checks import (
    Climb,
    FirstAid,
    FollowTracks,
    HouseCheck,
    Persuade,
    PlainCheck,
    Recall,
    TakeFall,
    WearItem,
)
from slagbord.omen.tabletop.fight import Fight, Procedure
from slagbord.omen.tabletop.fight_actions import Aim, Defend, Load, Manoeuvre, Move
from slagbord.omen.tabletop.fighting import EndFight, JoinFight, LeaveFight, NextTurn, StartFight
from slagbord.omen.tabletop.handling import Drop, Equip, Give
from slagbord.omen.tabletop.locks import PickLock, SetLock
from slagbord.omen.tabletop.passing import NewSession, Rest, Sail, SetScene, Wait
from slagbord.omen.tabletop.scene import Locks, Scene, Stretch
from slagbord.omen.tabletop.settling import forget, settle
from slagbord.omen.tabletop.sheet import OmenCharacter
from slagbord.omen.tabletop.sheet_forms import OmenForms
from slagbord.omen.tabletop.stealth import Notice, SenseNear, Sneak
from slagbord.omen.tabletop.workshop import BrewExtract, CraftItem, RepairItem

__all__ = [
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


TABLETOP: Tabletop[OmenTables, OmenCharacter] = Tabletop(
    sheet=OmenCharacter,
    documents=(Scene, Fight, Procedure, Locks, Stretch),
    commands=lambda rules: with_house_checks(rules, _COMMANDS, HouseCheck),
    shown=overview.shown,
    facts=overview.facts,
    forget=forget,
    settle=settle,
    demo=demo,
    forms=OmenForms(),
)
