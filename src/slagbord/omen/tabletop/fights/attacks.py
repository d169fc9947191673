"""Melee and ranged attacks between the characters of a campaign."""

from typing import Annotated, Any

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.documents import Name
from slagbord.messages import msg
from slagbord.omen.rolls.melee import Melee
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rolls.ranged import Ranged
from slagbord.omen.rules.damage import split
from slagbord.omen.rules.plan import Plan
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON, Item
from slagbord.omen.tabletop.checks.base import HARM, PLAYERS_CHOICES, CheckCommand, number
from slagbord.omen.tabletop.checks.matchups import has_shield, melee_between, ranged_between, weapon_in_hand
from slagbord.omen.tabletop.command import Target
from slagbord.omen.tabletop.procedures.harm import hurt
from slagbord.omen.tabletop.procedures.turns import leave_patients, spend
from slagbord.omen.tabletop.state.fight import FightState, defences_of, engage, melee_of
from slagbord.omen.tabletop.state.scene import Scene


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

    def victims(self, world: OmenWorld) -> dict[str, OmenCharacter | None]:
        return {**dict.fromkeys(HARM, self.opponent(world)), "counter_strain": self.who(world)}

    def defences(self, world: OmenWorld) -> list[str]:
        target = self.opponent(world)
        return defences_of(world, target) if target else []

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

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        defences = [*self.defences(world), *(["counter"] if self.counter else [])]
        if "counter" in self.model_fields_set and not self.counter:
            defences = [each for each in defences if each != "counter"]
        check = melee_between(
            self.who(world), self.opponent(world), world.rules, defences, self.tool_of(world)
        )
        return check.given() | {"aim": 0 if self._is_free(world) else self.aim_by(world, "manoeuvre")}

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        if self._is_free(world):
            return
        self.permit_action(world, "attack")
        actor, target = self.who(world), self.opponent(world)
        if target and (around := melee_of(world, target)) and melee_of(world, actor):
            refusal = msg("{name} is in another Närstrid. Move there first.", name=target.name)
            self.require(actor in around, refusal, "target")

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        actor, target, fighter = self.who(world), self.opponent(world), world.get(FightState).of(self.actor)
        if fighter and target and self._is_free(world):
            fighter.free_attacks.remove(target.id)
            run.say("change", msg("{name} has taken the free attack.", name=actor.name))
        else:
            spend(world, run, actor, "attack")
            if target and engage(world, actor, target):
                run.say(
                    "change", msg("{name} is in Närstrid with {other}.", name=actor.name, other=target.name)
                )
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

    def victims(self, world: OmenWorld) -> dict[str, OmenCharacter | None]:
        return super().victims(world) | {"ally_strain": world.characters.get(self.ally or "")}

    def admit_player(self, character_id: str) -> None:
        # Saying that a spear is not thrown would earn it Pricksäkerhet.
        if not self.thrown:
            self.model_fields_set.discard("thrown")
        super().admit_player(character_id)

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        rules, scene, actor, target = world.rules, world.get(Scene), self.who(world), self.opponent(world)
        check = ranged_between(
            actor, target, rules, self.defences(world), self.tool_of(world), scene.distance
        )
        friends = [each for each in (melee_of(world, target) if target else ()) if each.team == actor.team]
        ally = world.characters.get(self.ally or "") or next(
            (each for each in friends if each is not actor), None
        )
        hunted = world.get(FightState).of(self.target)
        found = check.given() | {
            "aim": self.aim_by(world, "aim"),
            "wind": scene.wind,
            "moving": bool(hunted and hunted.running),
            "into_melee": ally is not None or bool(target and melee_of(world, target)),
        }
        if ally:
            found |= {
                "ally": ally.id,
                "ally_armour": ally.armour_value(rules),
                "ally_shield": has_shield(ally, rules),
            }
        return found

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        self.permit_action(world, "throw" if self.thrown else "shoot")
        if world.get(FightState).of(self.actor) and not self.thrown and (weapon := self.tool_of(world)):
            self.require(
                weapon.loaded, msg("{item} is not loaded. Load it first.", item=weapon.name), "weapon"
            )

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        actor, weapon, fighter = self.who(world), self.tool_of(world), world.get(FightState).of(self.actor)
        spend(world, run, actor, "throw" if self.thrown else "shoot")
        if fighter and not self.thrown:
            fighter.shot = True
        if weapon:
            weapon.loaded = False
        if weapon and fighter and self.thrown:
            weapon.equipped = False
            run.say("change", msg("{item} lies where it fell. Equip it to pick it up.", item=weapon.name))
        self.land(world, outcome)
        if ally := world.characters.get(self.ally or ""):
            hurt(world.rules, ally, *split(number(outcome.effects, "ally_strain")))
        elif outcome.effects.get("ally_hit"):
            run.say("outcome", msg("No ally is named, so the game master deals out that Påfrestning."))
