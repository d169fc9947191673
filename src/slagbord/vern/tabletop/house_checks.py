"""Plays a group's own check, and applies its result to the sheets."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from slagbord.core.actions.events import narrated
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.effects import conditions
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.commands import Actor
from slagbord.core.state.unknowns import Unknowns
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.errors import InputError
from slagbord.messages import Message, counted, msg
from slagbord.vern.narration.checks import RESULTS, DefenceTested, ResultRead
from slagbord.vern.narration.magic import SpellStruck
from slagbord.vern.narration.trials import TestCalled, Tested, labelled
from slagbord.vern.rolls.checks import HouseTest
from slagbord.vern.rules.checks import CheckPlan, Party, harm, harm_blow, healing, plan_check, result_against
from slagbord.vern.rules.conditions import Given
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.house_rows import CheckRow, Consequence
from slagbord.vern.rules.impact import Blow, damage_dealt, damage_taken
from slagbord.vern.rules.subjects import SHAKEN
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import next_weapon
from slagbord.vern.tabletop.command import Names, Ruled, VernRoll, as_options, make_test, odds_of_test
from slagbord.vern.tabletop.procedures import harm as sheets
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import Declaration, VernWorld
from slagbord.vern.tabletop.state.scene import fighter_in


class HouseCheck(VernRoll[CheckPlan], HouseTest):
    """A check from the rules file. One test serves all its targets, and each of them defends."""

    player_fields: ClassVar[frozenset[str] | None] = frozenset({"target"})
    actor: Actor
    target: Annotated[Names, Ask(msg("Targets"), character=True)] = ()
    result: Ruled = None

    @classmethod
    def ask_for(cls, name: str, rules: Rules[Any]) -> Ask:
        ask = super().ask_for(name, rules)
        return (
            replace(ask, offered=False)
            if name == "target" and not rules.tables.checks[cls.id].targets
            else ask
        )

    def plan_from(self, world: VernWorld, unknowns: Unknowns) -> CheckPlan:
        rules, sheet = world.rules, world.characters[self.actor]
        row = rules.tables.checks[self.id]
        if len(self.target) > row.targets:
            fault = counted(
                "This takes at most {count} target.", "This takes at most {count} targets.", row.targets
            )
            raise InputError(fault if row.targets else msg("This takes no target. Leave it out."), "target")
        if row.targets and not self.target:
            foes = turns.targets(world, sheet) if row.defence else []
            likely = foes or [*turns.others(world, sheet), *([] if row.defence else [sheet])]
            unknowns.pick("target", msg("Who is the target?"), as_options(likely))
        actor = _party(world, sheet, row.test)
        actor = actor._replace(
            fighter=self._roller(rules, actor.fighter), score=self._own("modifier", actor.score)
        )
        aimed = turns.by_name(world.characters[key] for key in self.target)
        targets = [_party(world, each, row.defence) for each in aimed]
        plan = plan_check(rules, row, actor, targets, self.difficulty, self._causes())
        defences = (
            labelled(trial, each.name) if trial and not each.out else None
            for each, trial in zip(aimed, plan.defences, strict=True)
        )
        return plan._replace(defences=tuple(defences))

    def carry_out(self, world: VernWorld, run: Run, plan: CheckPlan) -> None:
        rules, row, sheet = world.rules, plan.row, world.characters[self.actor]
        self._admit(world, sheet, plan)
        if sheet.kind != "monster":
            sheets.change_courage(rules, run, sheet, -row.courage_cost)
        if plan.test:
            success = make_test(run, sheet, TestCalled(rules, plan.test), self.result)
        else:
            run.emit(Tested(success := self.result != "failure"))
            run.data.update(total=None, success=success, difficulty=None)
        data, results = dict(run.data), {}
        for target, defence in zip(plan.targets, plan.defences, strict=True):
            results[target] = "success" if success else "failure"
            if success and defence:
                with run.acting(target.id):
                    if make_test(
                        run, world.characters[target.id], TestCalled(rules, defence), None, DefenceTested
                    ):
                        results[target] = "defended"
        overall = (
            "failure"
            if not success
            else "success"
            if "success" in results.values() or not results
            else "defended"
        )
        for key in dict.fromkeys((overall, *results.values())):
            run.emit(*map(ResultRead, filter(None, [row.results[key].text])))
        damage = sum(
            _apply(world, run, row, row.results[key].target, plan.actor.fighter, target, target.id)
            for target, key in results.items()
        )
        _apply(world, run, row, row.results[overall].actor, Fighter(), plan.actor, "own")
        run.data = data | {"result": overall, "damage": damage}

    def odds_of(self, rules: VernRules, plan: CheckPlan) -> tuple[list[Line], list[Measure]]:
        """Give the odds of the test, and of the result and the damage for the first target."""
        lines, measures = odds_of_test(TestCalled(rules, plan.test) if plan.test else None, self.result)
        if not plan.targets:
            return lines, measures
        defence = plan.defences[0]
        if defence:
            measures[0] = replace(measures[0], label=msg("Success, before the defence"))
            told = narrated(TestCalled(rules, defence))
            lines += [line.model_copy(update={"owner": plan.targets[0].id}) for line in told]
        results = exact(result_against, None if self.result else plan.test, defence, self.result != "failure")
        labels: dict[Hashable, Message] = dict(RESULTS.items())
        measures.append(Measure(("result",), msg("Result"), results, labels))
        blow = harm_blow(plan.row.id, plan.actor.fighter, plan.targets[0].fighter)
        damage = Distribution.mix(
            (_harm_odds(rules, plan.row.results[key].target, blow), weight)
            for key, weight in results.weights.items()
        )
        if len(plan.targets) == 1 and damage.probability(0) < 1:
            measures.append(Measure(("damage",), msg("Damage"), damage))
        return lines, measures

    def _admit(self, world: VernWorld, sheet: VernCharacter, plan: CheckPlan) -> None:
        row = plan.row
        self._require_standing(sheet)
        if row.phase:
            self._take_turn(world, sheet, Declaration(action="other", check=row.id))
            self._require_joined(world, sheet, self.target)
        self._require_allowed(plan.forbidden)
        self.require(plan.targets or not row.targets, msg("This needs a target. Name one."), "target")
        short = msg("{name} has less than {amount} Pågangsmot.", name=sheet.name, amount=row.courage_cost)
        self.require(sheet.kind == "monster" or sheet.courage >= row.courage_cost, short, "actor")


def _party(world: VernWorld, sheet: VernCharacter, test: str | None) -> Party:
    score = sheet.score(world.rules.tables.tests[test].attribute) if test else 0
    return Party(sheet.id, fighter_in(world, sheet), score)


def _harm_odds(rules: VernRules, what: Consequence, blow: Blow) -> Distribution[int]:
    return exact(lambda dice: harm(dice, rules, what, blow, ""))


def _apply(
    world: VernWorld, run: Run, row: CheckRow, what: Consequence, dealer: Fighter, party: Party, key: str
) -> int:
    """Do to a sheet what a result says, and return the damage."""
    rules, sheet = world.rules, world.characters[party.id]
    blow = harm_blow(row.id, dealer, party.fighter)
    damage = harm(run.dice, rules, what, blow, key)
    if what.damage or what.damage_dice:
        run.emit(SpellStruck(sheet.name, damage, damage_dealt(rules, blow) + damage_taken(rules, blow)))
    sheets.change_hp(run, sheet, -damage)
    sheets.change_hp(run, sheet, healing(run.dice, what, key))
    if sheet.kind != "monster":
        sheets.change_courage(rules, run, sheet, what.courage)
    if weapon := next_weapon(rules, sheet):
        sheets.wear_weapon(rules, run, sheet, weapon, what.weapon_wear)
    if sheet.armour:
        sheets.wear_armour(rules, run, sheet, sheet.armour, what.armour_wear)
    if what.ends:
        sheet.shaken &= what.ends != SHAKEN
        run.emit(*conditions.lose(sheet, rules, what.ends))
    sheets.give_conditions(rules, run, sheet, [Given(what.gives, what.lasts)] if what.gives else [])
    return damage
