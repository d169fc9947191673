"""Says what a fighter in the lab declares, and how far it moves."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from slagbord.errors import RuleError
from slagbord.messages import Message
from slagbord.vern.lab.rehearsal import Body, Rehearsal
from slagbord.vern.lab.tactics import BEST, MAGIC, RANGE, TURN
from slagbord.vern.rules.attack_plan import off_range
from slagbord.vern.rules.distances import band_at, reach_of
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import is_shield, weapons_in_order
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.actions import with_each
from slagbord.vern.tabletop.state.fight import Declaration, VernWorld
from slagbord.vern.tabletop.state.library import spells_of

_WAIT = Declaration(action="wait")


class Wish(NamedTuple):
    """A declaration as JSON, with the grip that is asked for."""

    action: str
    two_handed: bool | None
    title: Message


class Approach(NamedTuple):
    """How far an attacker moves, whether it can then attack, and in which band."""

    moved: float
    possible: bool
    band: str | None = None


class Script:
    """One side's tactics. It is compared by identity."""

    def __init__(self, table: Rehearsal, tactics: Mapping[str, str]) -> None:
        self.table, self._rules = table, table.rules
        self.turn, self.magic = tactics[TURN.id], tactics[MAGIC.id]
        self.band = next(iter(self._rules.tables.ranges)) if tactics[RANGE.id] == "melee" else None
        self.wish = cache(self._wish)
        self.options = cache(self._options)
        self.approach = cache(self._approach)

    def spells(self, sheet: VernCharacter) -> list[Spell]:
        """List the spells that it may cast."""
        rules, known = self._rules, sheet.spells
        kinds = [
            [each for each in known if is_opening(rules, each)],
            [each for each in known if is_attack(each)],
            [each for each in known if is_healing(each)],
        ]
        if self.turn == BEST:
            return [each for kind in kinds for each in kind]
        used = {"never": 0, "heal": 3}.get(self.magic, 2)
        return [kind[0] for kind in kinds[:used] if kind]

    def _approach(self, weapon: Weapon, thrown: bool, steps: int, gap: float | None) -> Approach:
        """Go until the weapon reaches, or is within its Rekkevidde. Without positions the `gap` is None."""
        rules = self._rules
        flies = thrown or rules.tables.categories[weapon.category].shoots
        moved = 0 if gap is None else min(steps, max(0, gap - reach_of(rules, weapon, flies)))
        if not flies:
            return Approach(moved, gap is None or gap - moved <= reach_of(rules, weapon))
        try:
            band = self.band if gap is None else band_at(rules, gap - moved)
            off_range(rules, weapon, band)
        except RuleError:
            return Approach(moved, False)
        return Approach(moved, True, band)

    def _wish(self, body: Body, gap: float | None, opened: bool, hurt: bool) -> Wish:
        """Give the first thing that its tactics ask for and the table allows."""
        (world, sheet), rules = self.table.seen(body), self._rules
        items = [each for each in weapons_in_order(rules, sheet) if self._is_of_use(each.now(rules), gap)]
        armed = with_each(rules, sheet, items, ("attack", "reload"))
        if self.turn == "throw" and sum(not is_shield(rules, each) for each in items) > 1:
            armed = with_each(rules, sheet, items, ("throw",)) + armed
        ids = [each.id for each in self.spells(sheet)]
        known = sorted(
            (each for each in spells_of(world, sheet) if each.id in ids), key=lambda s: ids.index(s.id)
        )
        wanted = [each for each in known if hurt and is_healing(each)]
        wanted += [each for each in known if is_attack(each) or (is_opening(rules, each) and not opened)]
        casts = [Declaration(action="cast", spell=each) for each in wanted]
        wished = armed + casts if self.magic == "unarmed" else casts + armed
        possible = (each for each in wished if turns.obstacle(world, sheet, each) is None)
        return self._as_wish(sheet, next(possible, _WAIT))

    def _is_of_use(self, weapon: Weapon, gap: float | None) -> bool:
        """Tell whether a weapon can attack, now or after moving nearer."""
        approach = self.approach(weapon, False, 1, gap)
        return approach.possible or approach.moved > 0

    def _options(self, body: Body) -> list[Wish]:
        """List all that best play can declare."""
        world, sheet = self.table.seen(body)
        return [
            self._as_wish(sheet, each, grip)
            for each, grip in self._declarations(world, sheet)
            if turns.obstacle(world, sheet, each) is None
        ]

    def titles(self, body: Body) -> list[Message]:
        """Name all that best play could declare in a fight, but for reloading and picking up."""
        world, sheet = self.table.seen(body)
        found = (
            each for each, _ in self._declarations(world, sheet) if each.action not in ("reload", "pick-up")
        )
        return list(
            dict.fromkeys(turns.worded(self._rules, sheet, each) for each in found if each is not _WAIT)
        )

    def _declarations(self, world: VernWorld, sheet: VernCharacter) -> list[tuple[Declaration, bool | None]]:
        rules, ids = self._rules, [each.id for each in self.spells(sheet)]
        found: list[tuple[Declaration, bool | None]] = []
        for item in sorted(sheet.weapons, key=lambda each: (is_shield(rules, each), each.place != "hand")):
            weapon = item.now(rules)
            for grip in (True, False) if trait_effects(rules, weapon, "versatile") else (None,):
                found += [(each, grip) for each in with_each(rules, sheet, [item], ["attack"], grip)]
            if trait_effects(rules, weapon, "throwable"):
                found.append((Declaration(action="throw", weapon=item.id), None))
            found += [(each, None) for each in with_each(rules, sheet, [item], ["reload", "pick-up"])]
        casts = (Declaration(action="cast", spell=each) for each in spells_of(world, sheet) if each.id in ids)
        return [*found, *((each, None) for each in casts), (_WAIT, None)]

    def _as_wish(self, sheet: VernCharacter, declared: Declaration, grip: bool | None = None) -> Wish:
        return Wish(declared.model_dump_json(), grip, turns.worded(self._rules, sheet, declared))


def is_attack(spell: Spell) -> bool:
    return bool(spell.damage and not spell.healing)


def is_healing(spell: Spell) -> bool:
    return bool(spell.healing and not spell.damage)


def is_opening(rules: VernRules, spell: Spell) -> bool:
    """Tell whether a spell only gives a condition. A script casts the first such until it has landed once."""
    return bool(spell.given(rules)) and not (spell.damage or spell.healing)
