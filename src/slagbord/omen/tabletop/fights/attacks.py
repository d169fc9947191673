"""Melee and ranged attacks between the characters of a campaign."""

from typing import Annotated, Any

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.documents import Name
from slagbord.core.state.unknowns import Unknowns
from slagbord.messages import msg
from slagbord.omen.narration import checks as told
from slagbord.omen.narration.turns import MeleeEntered
from slagbord.omen.rolls.attacks import Melee, Ranged
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rules.damage import HARM, split
from slagbord.omen.rules.melee import MeleePlan
from slagbord.omen.rules.ranged import RangedPlan
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON, Item
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, CheckCommand, Planned, number
from slagbord.omen.tabletop.checks.matchups import add_ally, melee_between, ranged_between, weapon_in_hand
from slagbord.omen.tabletop.checks.questions import ask_for_target, others_standing
from slagbord.omen.tabletop.command import Target
from slagbord.omen.tabletop.procedures.harm import hurt
from slagbord.omen.tabletop.procedures.turns import leave_patients, spend
from slagbord.omen.tabletop.state.fight import COUNTER, FightState, defences_of, engage, in_reach, melee_of
from slagbord.omen.tabletop.state.scene import Scene, distance_between


class _Attack(CheckCommand):
    player_fields = PLAYERS_CHOICES | {"target", "weapon"}
    target: Target = None
    weapon: Annotated[Name | None, Ask(msg("Weapon, if not the one in hand"))] = None

    def named_weapon(self, world: OmenWorld, *kinds: str) -> Item | None:
        if self.weapon is None:
            return None
        weapon = self.who(world).item(self.weapon, "weapon")
        self.require(
            weapon.kind in kinds, msg("{item} is no weapon for this attack.", item=weapon.name), "weapon"
        )
        self.require(
            weapon.equipped, msg("{item} is not at hand. Equip it first.", item=weapon.name), "weapon"
        )
        return weapon

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        if self.target is None and "defence" not in self.model_fields_set:
            ask_for_target(unknowns, msg("Who is the target?"), self._nearest_first(world))

    def _nearest_first(self, world: OmenWorld) -> list[OmenCharacter]:
        """List foes before friends, and first those in the actor's Närstrid. A fighter attacks fighters."""
        actor, fight = self.who(world), world.get(FightState)
        near = {each.id for each in melee_of(world, actor)}
        others = (
            each for each in others_standing(world, actor) if fight.of(each.id) or not fight.of(actor.id)
        )
        return sorted(others, key=lambda each: (each.is_friendly == actor.is_friendly, each.id not in near))

    def find_subjects(self, world: OmenWorld, plan: Planned[Any]) -> None:
        plan.reach.victims = dict.fromkeys(HARM, self.target) if self.target else {}
        plan.reach.victims["counter_strain"] = self.actor
        plan.reach.blank = None if self.target else "target"

    def defences(self, world: OmenWorld) -> list[str]:
        target = self.opponent(world)
        return defences_of(world, target, self.actor) if target else []

    def aim_by(self, world: OmenWorld, action: str) -> int:
        fighter = world.get(FightState).of(self.actor)
        return fighter.aim if fighter and fighter.aimed_by == action else 0

    def permit_action(self, world: OmenWorld, action: str) -> None:
        self.require(
            self.target != self.actor, msg("Nobody attacks themselves. Choose another target."), "target"
        )
        fight = world.get(FightState)
        if fight.of(self.actor) or fight.of(self.target):
            self.require_open(world, self.who(world), action)

    def land(self, world: OmenWorld, outcome: CheckOutcome) -> None:
        leave_patients(world, self.who(world))
        if target := self.opponent(world):
            hurt(world.rules, target, number(outcome.effects, "damage"), number(outcome.effects, "fatigue"))


class MeleeAttack(_Attack, Melee):
    def tool_of(self, world: OmenWorld) -> Item | None:
        return self.named_weapon(world, MELEE_WEAPON) or weapon_in_hand(self.who(world), world.rules)

    def look_up(self, world: OmenWorld, tool: Item | None) -> MeleePlan:
        defences = set(self.defences(world))
        if "counter" in self.model_fields_set:
            defences = defences | {COUNTER} if self.counter else defences - {COUNTER}
        check = melee_between(self.who(world), self.opponent(world), world.rules, defences, tool)
        check.aim = 0 if self._is_free(world) else self.aim_by(world, "manoeuvre")
        return check

    def permit(self, world: OmenWorld, plan: Planned[MeleePlan]) -> None:
        if self._is_free(world):
            return
        self.permit_action(world, "attack")
        actor, target = self.who(world), self.opponent(world)
        if target and world.get(FightState).of(actor.id) and not in_reach(world, actor.id, target.id):
            metres = distance_between(world, actor, target) or 0
            refusal = msg(
                "{name} is {metres} m away, out of reach. Move there first.", name=target.name, metres=metres
            )
            self.require(False, refusal, "target")
        if target and (around := melee_of(world, target)) and melee_of(world, actor):
            refusal = msg("{name} is in another Närstrid. Move there first.", name=target.name)
            self.require(actor in around, refusal, "target")

    def apply(self, world: OmenWorld, run: Run, plan: Planned[MeleePlan], outcome: CheckOutcome) -> None:
        actor, target, fighter = self.who(world), self.opponent(world), world.get(FightState).of(self.actor)
        if fighter and target and self._is_free(world):
            fighter.free_attacks.remove(target.id)
            run.emit(told.FreeAttackTaken(actor.name))
        else:
            spend(world, run, actor, "attack")
            if target and engage(world, actor, target):
                run.emit(MeleeEntered(actor.name, target.name))
        self.land(world, outcome)
        hurt(world.rules, actor, *split(number(outcome.effects, "counter_strain")))

    def _is_free(self, world: OmenWorld) -> bool:
        fighter = world.get(FightState).of(self.actor)
        return fighter is not None and self.target in fighter.free_attacks


class RangedAttack(_Attack, Ranged):
    player_fields = PLAYERS_CHOICES | {"target", "weapon", "thrown"}
    ally: Annotated[str | None, Ask(msg("The ally that a stray shot hits"), character=True, rare=True)] = None

    def tool_of(self, world: OmenWorld) -> Item | None:
        named = self.named_weapon(world, MELEE_WEAPON, RANGED_WEAPON)
        return named or weapon_in_hand(self.who(world), world.rules, ranged=not self.thrown)

    def admit_player(self, character_id: str) -> None:
        # Saying that a spear is not thrown would earn it Pricksäkerhet.
        if not self.thrown:
            self.model_fields_set.discard("thrown")
        super().admit_player(character_id)

    def look_up(self, world: OmenWorld, tool: Item | None) -> RangedPlan:
        actor, target = self.who(world), self.opponent(world)
        distance = distance_between(world, actor, target)
        check = ranged_between(actor, target, world.rules, self.defences(world), tool, distance)
        hunted = world.get(FightState).of(self.target)
        check.aim, check.wind = self.aim_by(world, "aim"), world.get(Scene).wind
        check.moving = bool(hunted and hunted.running)
        check.into_melee = bool(target and melee_of(world, target))
        if ally := self._ally(world):
            add_ally(check, ally, world.rules)
        return check

    def find_subjects(self, world: OmenWorld, plan: Planned[RangedPlan]) -> None:
        super().find_subjects(world, plan)
        if ally := self._ally(world):
            plan.about = plan.reach.victims["ally_strain"] = ally.id

    def permit(self, world: OmenWorld, plan: Planned[RangedPlan]) -> None:
        self.permit_action(world, "throw" if plan.check.thrown else "shoot")
        weapon = self.who(world).owned(plan.tool)
        if weapon and world.get(FightState).of(self.actor) and not plan.check.thrown:
            self.require(
                weapon.loaded, msg("{item} is not loaded. Load it first.", item=weapon.name), "weapon"
            )

    def apply(self, world: OmenWorld, run: Run, plan: Planned[RangedPlan], outcome: CheckOutcome) -> None:
        actor, thrown, fighter = self.who(world), plan.check.thrown, world.get(FightState).of(self.actor)
        spend(world, run, actor, "throw" if thrown else "shoot")
        if fighter and not thrown:
            fighter.shot = True
        if weapon := actor.owned(plan.tool):
            weapon.loaded = False
            if fighter and thrown:
                weapon.equipped = False
                run.emit(told.WeaponThrown(actor.name, weapon.name))
        self.land(world, outcome)
        if ally := world.characters.get(plan.about or ""):
            hurt(world.rules, ally, *split(number(outcome.effects, "ally_strain")))
        elif outcome.effects.get("ally_hit"):
            run.emit(told.UnnamedAllyHit())

    def _ally(self, world: OmenWorld) -> OmenCharacter | None:
        """Find whom a stray shot hits: the one named, or the first friend in the target's Närstrid."""
        actor, target = self.who(world), self.opponent(world)
        around = melee_of(world, target) if target else ()
        friends = (each for each in around if each.team == actor.team and each is not actor)
        return world.characters.get(self.ally or "") or next(friends, None)
