"""An attack between two sheets, and all that follows from it."""

from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import lookup
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import MAX_HEALTH
from slagbord.errors import RuleError
from slagbord.messages import Message, msg, sentences
from slagbord.vern.narration.attacks import Veil, item_wear_lines, target_lines, tell_attack
from slagbord.vern.rolls.attack import Attack
from slagbord.vern.rules.attack_plan import AttackPlan, plan_attack
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Armour, trait_effects
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import fighter_of, grip_of, next_weapon, take_in_hand, weapons_called
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.tabletop.command import (
    VernCommand,
    behind_screen,
    declared_by,
    in_name_of,
    own_trial,
    owned,
    steady,
)
from slagbord.vern.tabletop.magic.concentration import disturb
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.harm import suffer, wear_weapon
from slagbord.vern.tabletop.state.fight import Declaration, FightState, VernWorld

_RESULTS = {"hit": msg("Hit"), "miss": msg("Miss")}


class _Strike(NamedTuple):
    sheet: VernCharacter
    target: VernCharacter | None
    item: OwnedWeapon
    two_handed: bool
    thrown: bool


def _with_own_defence(plan: AttackPlan, target: VernCharacter) -> AttackPlan:
    impacts = (each._replace(protection=in_name_of(target, each.protection)) for each in plan.impacts)
    return plan._replace(dodge=plan.dodge and own_trial(target, plan.dodge), impacts=tuple(impacts))


class WeaponAttack(VernCommand, Attack):
    """Without a target it strikes whatever the other fields describe."""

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

    def play(self, world: VernWorld, run: Run) -> None:
        rules = world.rules
        sheet, target, item, two_handed, thrown = strike = self._strike(world)
        action = Declaration(action="throw" if thrown else "attack", weapon=item.id, two_handed=two_handed)
        self._take_turn(world, sheet, action)
        self._admit(world, strike)
        veil = Veil(
            run.hides_opposition and not sheet.is_pc,
            run.hides_opposition and (sheet.is_pc or not (target and target.is_pc)),
        )
        plan = self._planned(rules, strike, veil)
        if veil.attacker and target and target.is_pc:
            plan = _with_own_defence(plan, target)
        shield = grip_of(rules, target).shield if target else None
        if self.result or self.damage is not None:
            run.say("note", msg("The game master decides the result."))
        if self.result == "miss":
            outcome = AttackOutcome()
            run.say("verdict", msg("Miss"), tone="bad")
            run.data.update(outcome._asdict(), total=None, dodge_total=None, weapon_broken=False)
        else:
            outcome = tell_attack(rules, run, plan, veil)
        if run.data["total"] is not None:
            steady(run, sheet)
        if target and run.data["dodge_total"] is not None:
            steady(run, target)
        if item in sheet.weapons:
            self._spend(world, run, strike, outcome)
        else:
            run.tell(item_wear_lines(plan.weapon, outcome.weapon_wear, veil.attacker))
        if target is None:
            run.tell(target_lines(plan.target, outcome, veil.target))
        elif outcome.hit:
            suffer(rules, run, target, shield, outcome)
            disturb(world, run, target, outcome.damage)

    def preview(self, world: VernWorld) -> tuple[list[Line], list[Measure]]:
        return self._plan_odds(
            world.rules, self._planned(world.rules, self._strike(world), Veil(False, False))
        )

    def _strike(self, world: VernWorld) -> _Strike:
        rules, sheet = world.rules, world.characters[self.actor]
        declared = declared_by(world, sheet)
        item = self._item(rules, sheet, turns.implement(sheet, declared) if declared else None)
        as_declared = declared if declared and declared.weapon == item.id else None
        far = self.range is not None and rules.tables.band(self.range) > 0
        thrown = self._own("thrown", bool(as_declared and as_declared.action == "throw")) or (
            far and bool(trait_effects(rules, item.now(rules), "throwable"))
        )
        wish = self._own("two_handed", as_declared.two_handed if as_declared else None)
        two_handed = not thrown and grip_of(rules, sheet, item, wish).two_handed
        return _Strike(sheet, world.characters.get(self.target or ""), item, two_handed, thrown)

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

    def _admit(self, world: VernWorld, strike: _Strike) -> None:
        sheet, target, item, *_ = strike
        name, fighters = item.new(world.rules).name, world.get(FightState).fighters
        self.require(
            item.place != "ground", msg("{weapon} is on the ground. Pick it up.", weapon=name), "weapon"
        )
        self.require(item.loaded, msg("{weapon} is not loaded. Reload it.", weapon=name), "weapon")
        enemies = tuple(each.name for each in turns.targets(world, sheet))
        fix = msg("Choose from: {choices}.", choices=enemies) if enemies else msg("Choose another target.")

        def demand(holds: object, cause: Message) -> None:
            self.require(holds, sentences([cause, fix]), "target")

        demand(target or sheet.id not in fighters, msg("The attack needs a target."))
        if target:
            demand(target is not sheet, msg("{name} is the attacker.", name=sheet.name))
            demand(not target.out, msg("{name} is already out.", name=target.name))
            late = target.id in fighters and sheet.id not in fighters
            self.require(
                not late, msg("{name} is not in the fight, and must join it first.", name=sheet.name), "actor"
            )

    def _planned(self, rules: VernRules, strike: _Strike, veil: Veil) -> AttackPlan:
        sheet, target, item, two_handed, thrown = strike
        if target is None:
            self._refuse_contradictions()
        own = fighter_of(rules, sheet)
        fields = ("might", "agility", "awareness", "courage", "monster", "dodge_difficulty")
        attacker = own._replace(
            armour=Armour.of(rules, self.own_armour) if self.own_armour else own.armour,
            **{field: self._own(field, getattr(own, field)) for field in fields},
        )
        weapon = item.now(rules)
        situation = Situation(
            range=self.range,
            thrown=thrown,
            two_handed=two_handed,
            unaware=self.unaware,
            modifier=self.modifier,
            disadvantage=self.disadvantage,
            target_dodges=self._own("dodge", target is not None and not target.out),
            target_hidden=veil.target,
        )
        weapon = weapon._replace(durability=self._own("durability", weapon.durability))
        return self._ruled(plan_attack(rules, attacker, weapon, self._struck(rules, target), situation), veil)

    def _struck(self, rules: VernRules, target: VernCharacter | None) -> Fighter:
        typed = self._target(rules)
        if target is None:
            return typed
        own = fighter_of(rules, target)
        armour = typed.armour if self.armour or self.vern is not None else own.armour
        shield = typed.shield or own.shield
        return own._replace(
            agility=self._own("target_agility", own.agility),
            courage=self._own("target_courage", own.courage),
            armour=armour._replace(vern=self._own("armour_left", armour.vern)),
            weapon=typed.weapon or own.weapon,
            shield=shield and shield._replace(durability=self._own("shield_left", shield.durability)),
            monster=own.monster and not self.dodge,
            hit_difficulty=self._own("difficulty", own.hit_difficulty),
        )

    def _ruled(self, plan: AttackPlan, veil: Veil) -> AttackPlan:
        """With what the game master has decided, and the game master's dice out of sight."""
        if self.result:
            plan = plan._replace(test=None, dodge=None)
        outcomes = [AttackOutcome() if self.result == "miss" else each.outcome for each in plan.impacts]
        if self.damage is not None:
            outcomes = [each._replace(damage=self.damage if each.hit else 0) for each in outcomes]
        impacts = (each._replace(outcome=new) for each, new in zip(plan.impacts, outcomes, strict=True))
        plan = plan._replace(impacts=tuple(impacts))
        if veil.attacker:
            test = plan.test and plan.test._replace(roll=behind_screen(plan.test.roll))
            plan = plan._replace(test=test, damage=behind_screen(plan.damage))
        return plan

    @staticmethod
    def _spend(world: VernWorld, run: Run, strike: _Strike, outcome: AttackOutcome) -> None:
        """What the attack costs the attacker's weapon. Outside a fight there is time to reload."""
        rules, (sheet, _, item, _, thrown) = world.rules, strike
        take_in_hand(rules, sheet, item)
        wear_weapon(rules, run, sheet, item, outcome.weapon_wear)
        weapon = item.now(rules)
        if thrown:
            item.place = "ground"
            run.say("change", msg("{weapon} is on the ground.", weapon=weapon.name), audience=sheet.audience)
        elif trait_effects(rules, weapon, "reloads") and sheet.id in world.get(FightState).fighters:
            item.loaded = False
            run.say("change", msg("{weapon} is not loaded.", weapon=weapon.name), audience=sheet.audience)
        if not item.usable(rules):
            text = msg("{name} has no weapon left.", name=sheet.name)
            if spare := next_weapon(rules, sheet):
                text = msg(
                    "The next weapon of {name} is {weapon}.", name=sheet.name, weapon=spare.new(rules).name
                )
            run.say("note", text, audience=sheet.audience)
