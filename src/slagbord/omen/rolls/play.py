"""Plays a planned roll with real dice, or gives its odds."""

from collections.abc import Iterable
from dataclasses import dataclass

from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.dice.enumerating import exact
from slagbord.errors import RuleError
from slagbord.messages import Message, msg
from slagbord.omen.narration import choices
from slagbord.omen.narration import rolls as told
from slagbord.omen.rules.outcomes import Consequence, Effects, Verdict, measures
from slagbord.omen.rules.roll import CheckRoll
from slagbord.omen.rules.side_rolls import SidePlan
from slagbord.omen.rules.tables import Degree, EffectValue, OmenRules, OmenTables


@dataclass(frozen=True)
class CheckOutcome:
    value: int
    resistance: int
    outcome: int
    """Utfall."""
    degree: Degree
    mishap: bool
    """Olycka."""
    effects: Effects
    rerolled: bool = False


def check_odds(roll: CheckRoll) -> tuple[list[Line], list[Measure]]:
    return list(told.NumbersSummed(roll.terms).lines()), roll.measures()


def play(roll: CheckRoll, run: Run, reach: told.Reach | None = None) -> CheckOutcome:
    """Roll a check, ask for its choices and tell how it went."""
    tables, reach = roll.rules.tables, reach or told.Reach()
    if roll.decreed:
        run.emit(told.ResultDecreed())
    run.emit(told.NumbersSummed(roll.terms))
    outcome = _roll(roll, run)
    choice = _after_roll(roll, run, outcome, roll.reroll)
    if rerolled := choice == choices.REROLL:
        run.emit(told.Rerolled())
        outcome = _roll(roll, run)
        choice = _after_roll(roll, run, outcome, reroll=False)
    if complication := roll.complication or choice == choices.COMPLICATION:
        outcome += tables.roll.complication_bonus
        run.emit(told.ComplicationTaken(tables.roll.complication_bonus))
    lower_to = int(choice.removeprefix(choices.LOWER)) if choice.startswith(choices.LOWER) else roll.lower_to
    if lower_to is not None:
        outcome = _lowered(roll, run, outcome, lower_to)

    verdict = roll.verdict(outcome)
    run.emit(told.CheckJudged(outcome, tables.degrees[verdict.degree], verdict.mishap))
    effects = rolled_effects(roll.consequences, run, verdict)
    run.emit(told.ResultReached(roll, verdict, effects, reach.blank))
    _tell(tables, run, effects, reach, roll.consequences)
    if complication:
        cost = [roll.costs[run.choose(choices.cost_decision(roll))]]
        paid = rolled_effects(cost, run, verdict)
        _tell(tables, run, paid, reach, cost)
        effects |= paid
    run.data.update(
        value=roll.value,
        resistance=roll.resistance,
        outcome=outcome,
        degree=verdict.degree,
        mishap=verdict.mishap,
        effects=dict(effects),
    )
    return CheckOutcome(
        roll.value, roll.resistance, outcome, verdict.degree, verdict.mishap, effects, rerolled
    )


def side_roll_odds(rules: OmenRules, plan: SidePlan) -> tuple[list[Line], list[Measure]]:
    notes: list[Message] = []
    found = measures(rules.tables, plan.names, exact(plan.rule(rules, notes)))
    found.sort(key=lambda measure: measure.path[-1] != plan.headline)
    return list(told.Remarked(notes).lines()), found


def play_side_roll(rules: OmenRules, plan: SidePlan, run: Run, reach: told.Reach | None = None) -> Effects:
    notes: list[Message] = []
    rule = plan.rule(rules, notes)
    run.emit(told.Remarked(notes))
    effects = dict(zip(plan.names, rule(run.dice), strict=True))
    run.emit(told.SideRollJudged(rules.tables.effects[plan.headline].title, int(effects[plan.headline] or 0)))
    _tell(rules.tables, run, {**effects, plan.headline: None}, reach or told.Reach())
    run.data["effects"] = dict(effects)
    return effects


def _roll(roll: CheckRoll, run: Run) -> int:
    def pick(faces: tuple[int, ...]) -> int:
        decision = choices.keep_decision(roll, faces, blind=run.secrecy in ("blind", "secret"))
        kept = decision.option(run.choose(decision))
        run.emit(told.DiceKept(kept.label))
        return int(kept.key)

    return roll.roll(run.dice, pick)


def _after_roll(roll: CheckRoll, run: Run, outcome: int, reroll: bool) -> str:
    if not (run.asks and roll.ask_after_roll) or run.blind_on_a_page:
        return choices.ACCEPT
    return run.choose(choices.after_roll_decision(roll, outcome, reroll, run.hides_opposition))


def _lowered(roll: CheckRoll, run: Run, outcome: int, lower_to: int) -> int:
    # Refusing dice that the program rolled would hand out a free reroll, so there the number is only a cap.
    if lower_to > outcome and roll.lower_to is not None and all(die.typed for die in run.dice.landed):
        raise RuleError(
            msg("An Utfall can be lowered, never raised. Name {outcome} or less.", outcome=outcome),
            "lower_to",
        )
    run.emit(told.OutcomeLowered(outcome, lower_to))
    return min(outcome, lower_to)


def rolled_effects(consequences: Iterable[Consequence], run: Run, verdict: Verdict) -> dict[str, EffectValue]:
    return {
        name: value
        for each in consequences
        for name, value in zip(each.names, each.roll(run.dice, verdict), strict=True)
    }


def _tell(
    tables: OmenTables, run: Run, effects: Effects, reach: told.Reach, causes: Iterable[Consequence] = ()
) -> None:
    applied = {name: value for name, value in effects.items() if name not in reach.unapplied}
    hidden = frozenset(name for each in causes for name in each.hidden)
    run.emit(told.EffectsRolled(tables, applied, hidden, reach.victims))
