"""Plans an attack between two sheets, and applies all that follows from it."""

from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import Positions
from slagbord.core.rules.tables import lookup
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import MAX_HEALTH
from slagbord.core.state.unknowns import BLANK, Unknowns
from slagbord.errors import RuleError
from slagbord.messages import Message, msg, sentences
from slagbord.vern.narration.attacks import NobodyHurt, tell_attack, tell_loose_target, tell_loose_wear
from slagbord.vern.narration.trials import ResultDecided, labelled
from slagbord.vern.rolls.attack import Attack
from slagbord.vern.rules.attack_plan import AttackPlan
from slagbord.vern.rules.distances import band_at, reach_of
from slagbord.vern.rules.fighters import Situation
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import grip_of, next_weapon, weapons_called
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.tabletop.command import VernRoll, as_options, declared_by, owned
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.blows import follow_attack
from slagbord.vern.tabletop.procedures.stage import Table
from slagbord.vern.tabletop.procedures.victims import Victim
from slagbord.vern.tabletop.state.fight import Declaration, FightState, VernWorld
from slagbord.vern.tabletop.state.scene import fighter_in

_RESULTS = {"hit": msg("Hit"), "miss": msg("Miss")}
_DESCRIBE_A_TARGET = {"difficulty", "armour", "vern", "shield", "dodge"}


class StrikePlan(NamedTuple):
    """An attack and those in it. The weapon of `action` is blank if the game master lends one."""

    attack: AttackPlan
    action: Declaration
    victim: Victim | None
    too_far: Message | None


class WeaponAttack(VernRoll[StrikePlan], Attack):
    """Attacks a character. Without a target it strikes whatever the other fields describe."""

    player_fields: ClassVar[frozenset[str] | None] = frozenset(
        {"target", "weapon", "two_handed", "thrown", "range"}
    )
    actor: Actor
    target: Annotated[str | None, Ask(msg("Target"), character=True)] = None
    weapon: Annotated[str, Ask(msg("Weapon"))] = ""
    result: Annotated[
        str | None, Ask(msg("Decide the result without the tests"), options=_RESULTS, rare=True)
    ] = None
    damage: Annotated[
        int | None, Ask(msg("Decide the damage of a hit, after Vern"), rare=True), Field(ge=0, le=MAX_HEALTH)
    ] = None

    def plan_from(self, world: VernWorld, unknowns: Unknowns) -> StrikePlan:
        rules, sheet = world.rules, world.characters[self.actor]
        target, declared = world.characters.get(self.target or ""), declared_by(world, sheet)
        item = self._item(rules, sheet, turns.implement(sheet, declared) if declared else None)
        if target is None:
            self._ask_for_target(world, sheet, unknowns)
        situation = self._situation(world, sheet, item, target)
        victim = Victim.of(world, target) if target else None
        attack = self._plan(
            rules, fighter_in(world, sheet), item.now(rules), victim.fighter if victim else None, situation
        )
        if target and attack.dodge:
            attack = attack._replace(dodge=labelled(attack.dodge, target.name))
        action = Declaration(
            action="throw" if situation.thrown else "attack", weapon=item.id, two_handed=situation.two_handed
        )
        too_far = _out_of_reach(world, sheet, target, attack) if target else None
        return StrikePlan(self._ruled(attack), action, victim, too_far)

    def carry_out(self, world: VernWorld, run: Run, plan: StrikePlan) -> None:
        sheet, target = world.characters[self.actor], world.characters.get(self.target or "")
        attack, action, victim, too_far = plan
        item = turns.implement(sheet, action)
        self._take_turn(world, sheet, action)
        self._admit_weapon(sheet, item, plan)
        self._admit_target(world, sheet, target)
        self._require_allowed(too_far or attack.forbidden)
        if self.result or self.damage is not None:
            run.emit(ResultDecided())
        struck = tell_attack(
            world.rules, run, attack, target.name if target else None, misses=self.result == "miss"
        )
        if item is None:
            tell_loose_wear(run, attack.weapon, struck.outcome.weapon_wear)
        follow_attack(Table(world, run, sheet.id, action), attack, struck, victim)
        if struck.outcome.hit and victim is None:
            tell_loose_target(world.rules, run, attack.target, struck)
            run.emit(NobodyHurt())

    def odds_of(self, rules: VernRules, plan: StrikePlan) -> tuple[list[Line], list[Measure]]:
        return self._plan_odds(rules, plan.attack)

    def _ask_for_target(self, world: VernWorld, sheet: VernCharacter, unknowns: Unknowns) -> None:
        if sheet.id in world.get(FightState).fighters:
            options = {} if self.override else as_options(turns.targets(world, sheet))
        elif self.model_fields_set & _DESCRIBE_A_TARGET:
            return
        else:
            standing = (each for each in turns.others(world, sheet) if not each.out)
            foes_first = sorted(standing, key=lambda each: each.is_friendly == sheet.is_friendly)
            options = as_options(foes_first) | {BLANK: msg("No target")}
        if options:
            unknowns.pick("target", msg("Who is the target?"), options)

    def _situation(
        self, world: VernWorld, sheet: VernCharacter, item: OwnedWeapon, target: VernCharacter | None
    ) -> Situation:
        """Work out the range band, the grip, and whether the weapon is thrown."""
        rules, band, declared = world.rules, self.range, declared_by(world, sheet)
        weapon, as_declared = item.now(rules), declared if declared and declared.weapon == item.id else None
        thrown = self._own("thrown", bool(as_declared and as_declared.action == "throw"))
        throwable = bool(trait_effects(rules, weapon, "throwable"))
        distance = world.get(Positions).between(sheet.id, target.id if target else None)
        # Only the game master can name another band than the positions give.
        if distance is not None and (band is None or world.player):
            thrown |= throwable and not as_declared and distance > reach_of(rules, weapon)
            flies = thrown or rules.tables.categories[weapon.category].shoots
            band = band_at(rules, distance) if flies else None
            if self.range and self.range != band_at(rules, distance):
                fault = msg(
                    "The target is {steps} Skritt away, which sets the range. Pick none.", steps=distance
                )
                raise RuleError(fault, "range")
        thrown |= throwable and band is not None and rules.tables.band(band) > 0
        wish = self._own("two_handed", as_declared.two_handed if as_declared else None)
        two_handed = not thrown and grip_of(rules, sheet, item, wish).two_handed
        return Situation(band, thrown, two_handed, target_dodges=target is not None and not target.out)

    def _item(self, rules: VernRules, sheet: VernCharacter, declared: OwnedWeapon | None) -> OwnedWeapon:
        if not self.weapon:
            if (item := declared or next_weapon(rules, sheet)) is None:
                raise RuleError(
                    msg("{name} has no usable weapon. Get one, or repair one.", name=sheet.name), "weapon"
                )
            return item
        if not weapons_called(rules, sheet, self.weapon) and (
            row := lookup(rules.tables.weapons, self.weapon)
        ):
            fault = msg(
                "{name} has no {weapon}. Choose a weapon that is carried.", name=sheet.name, weapon=row.name
            )
            self.require(False, fault, "weapon")
            return OwnedWeapon(type=row.id)
        found = owned(rules, sheet, self.weapon)
        return declared if declared and declared in found else found[0]

    def _admit_weapon(self, sheet: VernCharacter, item: OwnedWeapon | None, plan: StrikePlan) -> None:
        name = plan.attack.weapon.name
        if item:
            self.require(
                item.place != "ground", msg("{weapon} is on the ground. Pick it up.", weapon=name), "weapon"
            )
            self.require(item.loaded, msg("{weapon} is not loaded. Reload it.", weapon=name), "weapon")
        else:
            fault = msg(
                "{name} has no {weapon}. Choose a weapon that is carried.", name=sheet.name, weapon=name
            )
            self.require(False, fault, "weapon")

    def _admit_target(self, world: VernWorld, sheet: VernCharacter, target: VernCharacter | None) -> None:
        enemies = tuple(each.name for each in turns.targets(world, sheet))
        fix = msg("Choose from: {choices}.", choices=enemies) if enemies else msg("Choose another target.")

        def demand(holds: object, cause: Message) -> None:
            self.require(holds, sentences([cause, fix]), "target")

        demand(target or sheet.id not in world.get(FightState).fighters, msg("The attack needs a target."))
        if target:
            demand(target is not sheet, msg("{name} is the attacker.", name=sheet.name))
            demand(not target.out, msg("{name} is already out.", name=target.name))
            self._require_joined(world, sheet, [target.id])

    def _ruled(self, plan: AttackPlan) -> AttackPlan:
        """Put what the game master has decided in the place of the dice."""
        if self.result:
            plan = plan._replace(test=None, dodge=None)
        outcomes = [AttackOutcome() if self.result == "miss" else each.outcome for each in plan.impacts]
        if self.damage is not None:
            outcomes = [each._replace(damage=self.damage if each.hit else 0) for each in outcomes]
        impacts = (each._replace(outcome=new) for each, new in zip(plan.impacts, outcomes, strict=True))
        return plan._replace(
            impacts=tuple(each if each.outcome.hit else each._replace(gives=()) for each in impacts)
        )


def _out_of_reach(
    world: VernWorld, sheet: VernCharacter, target: VernCharacter, attack: AttackPlan
) -> Message | None:
    """Say why a melee attack in a fight cannot reach, if both have a position."""
    rules, weapon = world.rules, attack.weapon
    distance = world.get(Positions).between(sheet.id, target.id)
    if not distance or attack.thrown or rules.tables.categories[weapon.category].shoots:
        return None
    if sheet.id not in world.get(FightState).fighters or distance <= (reach := reach_of(rules, weapon)):
        return None
    return msg(
        "{name} is {steps} Skritt away, and {weapon} reaches {reach}. Move first, or finish the turn.",
        name=target.name,
        steps=distance,
        weapon=weapon.name,
        reach=reach,
    )
