"""What a character can attack with and do in a fight right now, and why not the rest."""

from collections.abc import Iterator

from pydantic import Field

from slagbord.core.combat.positions import Positions
from slagbord.core.model import Model, Text
from slagbord.messages import Message, msg
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON, Item
from slagbord.omen.tabletop.procedures.turns import cost_for, hindrance
from slagbord.omen.tabletop.state.fight import COUNTER, FightState, in_reach, melee_of, own_actions

_MOST_TARGETS = 12


class Someone(Model):
    id: str
    name: str


class AttackButton(Model):
    """`weapon` is None for bare hands. `cost` is in Handlingspoäng, and None outside a fight."""

    command: str
    weapon: str | None
    weapon_id: str | None = Field(default=None, exclude=True)
    bonus: int
    damage_bonus: int
    cost: int | None
    targets: tuple[Someone, ...]
    hindrance: Text | None
    can_load: bool
    can_throw: bool
    out_of_reach: tuple[Someone, ...] = Field(default=(), exclude=True)


class ActionButton(Model):
    """`values` are the fields of its command."""

    title: Text
    command: str
    values: dict[str, str | bool]
    cost: int
    hindrance: Text | None
    asks: bool = Field(default=False, exclude=True)
    """It opens a dialog first."""


class FightButtons(Model):
    """`waiting` is what stops all but free attacks."""

    attacks: tuple[AttackButton, ...]
    others: tuple[ActionButton, ...]
    free_attacks: tuple[Someone, ...]
    waiting: Text | None


def in_sight(character: OmenCharacter, player: str | None) -> bool:
    return player is None or not character.hidden or character.id == player


def someone(character: OmenCharacter) -> Someone:
    return Someone(id=character.id, name=character.name)


def melee_in_sight(world: OmenWorld, who: OmenCharacter, player: str | None) -> list[OmenCharacter]:
    """List the others in its Närstrid. One that only the hidden keep up is none to a player."""
    others = [each for each in melee_of(world, who) if in_sight(each, player)]
    return others if any(each.team != who.team for each in others) and not who.is_down(world.rules) else []


def free_targets(world: OmenWorld, who: OmenCharacter, player: str | None) -> tuple[Someone, ...]:
    fighter = world.get(FightState).of(who.id)
    if fighter is None or not fighter.free_attacks or who.is_down(world.rules):
        return ()
    found = (world.characters.get(key) for key in dict.fromkeys(fighter.free_attacks))
    return tuple(someone(each) for each in found if each and in_sight(each, player))


def moves(world: OmenWorld, who: OmenCharacter, player: str | None) -> FightButtons:
    fight, free = world.get(FightState), free_targets(world, who, player)
    fighting = fight.of(who.id) is not None
    if who.is_down(world.rules):
        return FightButtons(
            attacks=(), others=(), free_attacks=(), waiting=msg("{name} is down (Sänkt).", name=who.name)
        )
    if fighting and not fight.has_turn(who.id):
        return FightButtons(attacks=(), others=(), free_attacks=free, waiting=hindrance(world, who, "attack"))
    return FightButtons(
        attacks=tuple(_attacks(world, who, player, fighting)),
        others=tuple(_others(world, who, player)) if fighting else (),
        free_attacks=free,
        waiting=None,
    )


def _foes(world: OmenWorld, team: str | None, fighting: bool) -> list[Someone]:
    """List whom to offer as targets. Sides may be secret, so a player gives no `team` and gets all NPCs."""
    fight = world.get(FightState)
    return [
        someone(each)
        for each in by_name(world)
        if (not (each.is_pc or each.hidden) if team is None else each.team != team)
        and (fight.of(each.id) is not None) == fighting
        and not each.is_down(world.rules)
    ]


def _attacks(
    world: OmenWorld, who: OmenCharacter, player: str | None, fighting: bool
) -> Iterator[AttackButton]:
    tables, foes = world.rules.tables, _foes(world, who.team if player is None else None, fighting)
    foes.sort(key=lambda each: world.get(Positions).between(who.id, each.id) or 0)
    around = {each.id for each in melee_in_sight(world, who, player)}
    far = tuple(each for each in foes if fighting and not in_reach(world, who.id, each.id))
    within_reach = [
        each
        for each in foes
        if (not around or each.id in around or not melee_in_sight(world, world.characters[each.id], player))
        and each not in far
    ]
    within_reach.sort(key=lambda each: each.id not in around)

    def against(action: str) -> Message | None:
        return hindrance(world, who, action) if fighting else None

    bare: list[Item | None] = [] if who.ready(tables, MELEE_WEAPON) else [None]
    for weapon in [*who.ready(tables, MELEE_WEAPON, RANGED_WEAPON), *bare]:
        bow = weapon if weapon and weapon.kind == RANGED_WEAPON else None
        action, empty = "shoot" if bow else "attack", bow is not None and not bow.loaded
        unloaded = msg("A shot needs a loaded weapon.") if empty and fighting else None
        yield AttackButton(
            command="ranged" if bow else "melee",
            weapon=weapon.name if weapon else None,
            weapon_id=weapon.id if weapon else None,
            bonus=weapon.present_bonus(world.rules) if weapon else 0,
            damage_bonus=weapon.damage_bonus if weapon else 0,
            cost=cost_for(world, who, action) if fighting else None,
            targets=tuple((foes if bow else within_reach)[:_MOST_TARGETS]),
            hindrance=against(action) or unloaded,
            can_load=empty and not against("load"),
            can_throw=weapon is not None and bow is None and not against("throw"),
            out_of_reach=() if bow else far,
        )


def _others(world: OmenWorld, who: OmenCharacter, player: str | None) -> Iterator[ActionButton]:
    tables = world.rules.tables
    offered: dict[str, tuple[str, dict[str, str | bool]]] = {
        **{key: ("defend", {"defence": key}) for key in tables.defences},
        COUNTER: ("defend", {"defence": "guard", "counter": True}),
        "manoeuvre": ("manoeuvre", {}),
        "aim": ("aim", {}),
        "move": ("move", {}),
        **{key: ("fight-action", {"action": key}) for key in own_actions(world.rules)},
    }
    for row in tables.checks.values():
        if row.cost is not None and row.is_open_to(who.skills, tables):
            offered[row.id] = (row.id, {})
    if melee_in_sight(world, who, player):
        offered["withdraw"] = ("move", {"withdraw": True})
    for action, (command, values) in offered.items():
        yield ActionButton(
            title=tables.fight_actions[action].title,
            command=command,
            values=values,
            asks=command == "move" or command in tables.checks,
            cost=cost_for(world, who, action),
            hindrance=hindrance(world, who, action),
        )
