"""OMEN in a campaign: sheets, the scene, clocks and fights."""

from typing import Any

from slagbord.core.combat.positions import Positions
from slagbord.core.state.commands import Command
from slagbord.core.state.tabletop import Tabletop
from slagbord.core.state.templates import Spawn
from slagbord.omen.rolls.house import with_house_checks
from slagbord.omen.rules.tables import OmenTables
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.tabletop import overview
from slagbord.omen.tabletop.checks.brew import BrewExtract
from slagbord.omen.tabletop.checks.craft import CraftItem
from slagbord.omen.tabletop.checks.falls import Climb, TakeFall, WearItem
from slagbord.omen.tabletop.checks.field import (
    FirstAid,
    FollowTracks,
    Persuade,
    PlainCheck,
    Recall,
)
from slagbord.omen.tabletop.checks.locks import PickLock, SetLock, ShowLock
from slagbord.omen.tabletop.checks.own import AppliedCheck, HouseCheck
from slagbord.omen.tabletop.checks.points import SpendPoints
from slagbord.omen.tabletop.checks.questions import difficulties
from slagbord.omen.tabletop.checks.repair import RepairItem
from slagbord.omen.tabletop.checks.stealth import Notice, SenseNear, Sneak
from slagbord.omen.tabletop.demo import demo
from slagbord.omen.tabletop.fights.actions import Aim, Defend, Load, Manoeuvre, Move, OwnAction
from slagbord.omen.tabletop.fights.attacks import MeleeAttack, RangedAttack
from slagbord.omen.tabletop.fights.roster import (
    EndFight,
    JoinFight,
    LeaveFight,
    NextTurn,
    Reorder,
    StartFight,
)
from slagbord.omen.tabletop.foes import DefineMonster, OmenFoes
from slagbord.omen.tabletop.gear.belongings import OmenBelongings
from slagbord.omen.tabletop.gear.doses import TakeDose
from slagbord.omen.tabletop.gear.items import Drop, Equip, Give
from slagbord.omen.tabletop.health import Damage, Heal
from slagbord.omen.tabletop.scenes import NewSession, Rest, Sail, SetScene, Wait
from slagbord.omen.tabletop.sheet_forms import OmenForms
from slagbord.omen.tabletop.state.fight import FightState, Procedure
from slagbord.omen.tabletop.state.library import Library
from slagbord.omen.tabletop.state.scene import Locks, OwnPoints, Scene, Stretch
from slagbord.omen.tabletop.upkeep import forget, settle

__all__ = [
    "Aim",
    "BrewExtract",
    "Climb",
    "CraftItem",
    "Damage",
    "Defend",
    "DefineMonster",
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
    "OwnAction",
    "Persuade",
    "PickLock",
    "PlainCheck",
    "RangedAttack",
    "Recall",
    "Reorder",
    "RepairItem",
    "Rest",
    "Sail",
    "SenseNear",
    "SetLock",
    "SetScene",
    "ShowLock",
    "Sneak",
    "Spawn",
    "SpendPoints",
    "StartFight",
    "TakeDose",
    "TakeFall",
    "Wait",
    "WearItem",
]

_COMMANDS: tuple[type[Command[Any, Any]], ...] = (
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
    SpendPoints,
    SetLock,
    ShowLock,
    Sneak,
    StartFight,
    JoinFight,
    LeaveFight,
    Reorder,
    NextTurn,
    EndFight,
    Defend,
    Manoeuvre,
    Aim,
    Load,
    Move,
    OwnAction,
    DefineMonster,
    Spawn,
)
_PRINTED = {kind.id: kind for kind in _COMMANDS}


TABLETOP: Tabletop[OmenTables, OmenCharacter] = Tabletop(
    sheet=OmenCharacter,
    documents=(Scene, FightState, Procedure, Locks, OwnPoints, Stretch, Positions, Library),
    commands=lambda rules: with_house_checks(rules, _PRINTED, HouseCheck, AppliedCheck),
    shown=overview.shown,
    facts=overview.facts,
    forget=forget,
    settle=settle,
    demo=demo,
    difficulties=difficulties,
    forms=OmenForms(),
    belongings=OmenBelongings(),
    foes=OmenFoes(),
)
