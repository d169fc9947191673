"""Holds a fighter's state in the lab, and turns the dice of its actions into changes of state."""

from collections.abc import Hashable
from typing import NamedTuple

from slagbord.core.combat.arena import ActionResult
from slagbord.core.combat.positions import towards
from slagbord.dice.distribution import Distribution
from slagbord.vern.lab import bearing
from slagbord.vern.lab.action_odds import ActionOdds, Casting, Changes, Party, Rolled
from slagbord.vern.lab.rehearsal import Body, Stance
from slagbord.vern.lab.scripts import Script, Wish
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.conditions import conditions_of
from slagbord.vern.sheet.grip import is_shield
from slagbord.vern.tabletop.procedures.changes import Steady, UseWeapon

MISS: Changes = (Steady(), UseWeapon())
"""What an attack that fails does to the attacker."""


class Health(NamedTuple):
    hp: int
    most: int

    def changed(self, change: int) -> "Health":
        return self._replace(hp=min(self.most, self.hp + change))


class Kit(NamedTuple):
    """What a fighter began with."""

    script: Script
    vern: int
    whole: tuple[bool, ...] = ()
    """For each weapon, whether it was whole."""
    entangled: bool = False
    """Its striking and its being struck can bear on each other, whoever the enemy is."""
    marks: bool = False
    """Its blows give conditions."""
    breaks_shields: bool = False
    has_shield: bool = False

    @staticmethod
    def of(script: Script, sheet: VernCharacter) -> "Kit":
        rules = script.table.rules
        weapons, own = [item.now(rules) for item in sheet.weapons], bearing.own_effects(rules, sheet)
        entangled = script.turn != "attack" or script.spells(sheet) or own or conditions_of(rules, sheet)
        return Kit(
            script,
            sheet.worn(rules).vern,
            tuple(not each.broken for each in weapons),
            any(bearing.guards(rules, each) for each in weapons) or bool(entangled),
            bearing.marks(rules, sheet),
            any(trait_effects(rules, each, "shield_wear") for each in weapons),
            any(is_shield(rules, each) for each in sheet.weapons),
        )

    def is_apart_against(self, enemy: "Kit") -> bool:
        """Tell whether its striking and its being struck cannot bear on each other."""
        return not (self.entangled or enemy.marks or (enemy.breaks_shields and self.has_shield))


class State(NamedTuple):
    kit: Kit
    body: Body
    at: float | None = None
    """Its Skritt from the middle, towards where its side started."""
    health: Health | None = None
    """Of one whose HP matter before it falls. The solver then sees only the blow that fells it."""
    harm: int = 0
    """What effects deal to it as this round starts."""
    opened: bool = False
    """Its spell that only gives a condition has landed."""
    armoured: Body | None = None
    """Where blows can only wear its armour, they meet this body, and `body` has the weapons.

    The table then plays each state of its weapons and of its armour, and not each pair of them.
    """

    @property
    def as_target(self) -> Stance:
        return self.kit.script.table.stance(self.armoured or self.body)

    @property
    def hurt(self) -> bool:
        return self.health is not None and 2 * self.health.hp <= self.health.most


class Front(NamedTuple):
    """All of a fighter that an enemy meets."""

    defender: Party
    at: float | None
    hp: int | None
    harm: int


class Strike(NamedTuple):
    script: Script
    attacker: Fighter
    weapon: Weapon
    thrown: bool
    two_handed: bool
    costly: bool
    """Even a miss changes the attacker."""
    at: float | None
    steps: int


class Cast(NamedTuple):
    casting: Casting
    opens: bool


class Start(NamedTuple):
    """The harm from effects. It takes the enemy's along, as both are dealt at once."""

    harm: int


class Own(NamedTuple):
    """A change in the one who acts."""

    changes: Changes | None = None
    at: float | None = None
    healing: int = 0
    opened: bool = False
    releases: bool = False


class Blow(NamedTuple):
    """A change in the target."""

    changes: Changes
    damage: int


def gap_between(at: float | None, other: float | None) -> float | None:
    return None if at is None or other is None else abs(at + other)


def results_of(odds: ActionOdds, what: Hashable, front: Front | None) -> Distribution[ActionResult]:
    if isinstance(what, Cast):
        rolls = odds.of_spell(what.casting, front.defender if front else None)
        return rolls.map(
            lambda each: _result(
                each,
                Own(each.own, None, each.healing, what.opens and each.lands, what.casting.releases),
                front,
            )
        )
    if isinstance(what, Wish | Own):
        return _certain(ActionResult(own=what))
    assert front is not None
    if isinstance(what, Strike):
        return _strike(odds, what, front)
    if isinstance(what, Start):
        return _certain(ActionResult(front.harm, what.harm, what, Start(0) if front.harm else None))
    assert isinstance(what, State)
    wish = what.kit.script.wish(what.body, gap_between(what.at, front.at), what.opened, what.hurt)
    return _certain(ActionResult(own=wish))


def _strike(odds: ActionOdds, strike: Strike, front: Front) -> Distribution[ActionResult]:
    gap = gap_between(strike.at, front.at)
    moved, possible, band = strike.script.approach(strike.weapon, strike.thrown, strike.steps, gap)
    at = (
        towards(strike.at, -front.at, moved)
        if moved and strike.at is not None and front.at is not None
        else None
    )
    situation = Situation(band, strike.thrown, strike.two_handed)
    rolls = odds.of_attack(strike.attacker, strike.weapon, situation, front.defender) if possible else None
    idle = None if at is None else Own(at=at)
    if rolls is None:
        return _certain(ActionResult(own=idle))
    # A monster makes no test.
    harmless = () if strike.costly else (MISS, MISS[1:])
    return rolls.map(
        lambda each: _result(each, idle if each.own in harmless else Own(each.own, at, each.healing), front)
    )


def _result(rolled: Rolled, own: Own | None, front: Front | None) -> ActionResult:
    damage, suffered, kept = rolled.damage, rolled.other, 0
    if front and front.hp is not None:
        if damage >= front.hp:
            # One who falls makes no Konsentrasjonstest.
            damage, suffered = 1, rolled.until_hurt
        else:
            damage, kept = 0, damage
    return ActionResult(damage, 0, own, Blow(suffered, kept) if kept or suffered else None)


def _certain(result: ActionResult) -> Distribution[ActionResult]:
    return Distribution({result: 1})
