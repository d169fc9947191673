"""Plays a planned check with real dice: asks for its choices and tells what happened."""

from dataclasses import dataclass

from slagbord.core.actions.run import Run
from slagbord.errors import RuleError
from slagbord.messages import Message, msg
from slagbord.omen.rules import choices
from slagbord.omen.rules.outcomes import Consequence, Effects, Verdict, effect_lines
from slagbord.omen.rules.plan import Plan
from slagbord.omen.rules.tables import Degree, EffectValue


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


def play(plan: Plan, run: Run, unseen: frozenset[str] = frozenset()) -> CheckOutcome:
    """The effects in `unseen` are told to the game master alone."""
    run.tell(plan.terms.lines(run.hides_opposition))
    outcome = _roll(plan, run)
    choice = _after_roll(plan, run, outcome, plan.reroll)
    if rerolled := choice == choices.REROLL:
        run.say("choice", msg("Noggrann: the dice are rolled again."))
        outcome = _roll(plan, run)
        choice = _after_roll(plan, run, outcome, reroll=False)
    complication = plan.complication or choice == choices.COMPLICATION
    if complication:
        outcome += plan.rules.tables.roll.complication_bonus
        run.say("choice", msg("Komplikation: +{bonus}.", bonus=plan.rules.tables.roll.complication_bonus))
    lower_to = int(choice.removeprefix(choices.LOWER)) if choice.startswith(choices.LOWER) else plan.lower_to
    if lower_to is not None:
        outcome = _lowered(plan, run, outcome, lower_to)

    verdict = plan.verdict(outcome)
    _announce(plan, run, outcome, verdict)
    effects = _follow(plan, run, plan.consequences, verdict, unseen, with_text=True)
    if complication:
        cost = plan.costs[run.choose(choices.cost_decision(plan))]
        effects |= _follow(plan, run, (cost,), verdict, unseen, with_text=False)
    run.data.update(
        value=plan.value,
        resistance=plan.resistance,
        outcome=outcome,
        degree=verdict.degree,
        mishap=verdict.mishap,
        effects=dict(effects),
    )
    return CheckOutcome(
        plan.value, plan.resistance, outcome, verdict.degree, verdict.mishap, effects, rerolled
    )


def _roll(plan: Plan, run: Run) -> int:
    def pick(faces: tuple[int, ...]) -> int:
        decision = choices.keep_decision(plan, faces, blind=run.secrecy in ("blind", "secret"))
        kept = decision.option(run.choose(decision))
        run.say("choice", kept.label)
        return int(kept.key)

    return plan.roll(run.dice, pick)


def _after_roll(plan: Plan, run: Run, outcome: int, reroll: bool) -> str:
    if not (run.asks and plan.ask_after_roll):
        return choices.ACCEPT
    return run.choose(choices.after_roll_decision(plan, outcome, reroll, run.hides_opposition))


def _lowered(plan: Plan, run: Run, outcome: int, lower_to: int) -> int:
    # Refusing dice that the program rolled would hand out a free reroll, so there the number is only a cap.
    if lower_to > outcome and plan.lower_to is not None and all(die.typed for die in run.dice.landed):
        raise RuleError(
            msg("An Utfall can be lowered, never raised. Name {outcome} or less.", outcome=outcome),
            "lower_to",
        )
    if run.hides_opposition:
        run.say("choice", msg("The Utfall is held to at most {limit}.", limit=lower_to))
    elif lower_to < outcome:
        run.say(
            "choice", msg("The Utfall is lowered from {outcome} to {limit}.", outcome=outcome, limit=lower_to)
        )
    else:
        run.say("choice", msg("The Utfall is not above {limit}, so it stands.", limit=lower_to))
    return min(outcome, lower_to)


def _announce(plan: Plan, run: Run, outcome: int, verdict: Verdict) -> None:
    band = plan.rules.tables.degrees[verdict.degree]
    run.say("total", msg("Utfall"), outcome, audience="masked" if run.hides_opposition else "public")
    run.say("verdict", band.title, tone=band.tone)
    if verdict.mishap:
        run.say("outcome", msg("Olycka!"), tone="bad")


def _follow(
    plan: Plan,
    run: Run,
    consequences: tuple[Consequence, ...],
    verdict: Verdict,
    unseen: frozenset[str],
    with_text: bool,
) -> dict[str, EffectValue]:
    effects: dict[str, EffectValue] = {}
    for consequence in consequences:
        effects.update(zip(consequence.names, consequence.roll(run.dice, verdict), strict=True))
    if with_text:
        run.say("outcome", _result_text(plan, verdict, effects))
    hidden = unseen.union(*(consequence.hidden for consequence in consequences))
    run.tell(effect_lines(plan.rules.tables, effects, hidden))
    return effects


def _result_text(plan: Plan, verdict: Verdict, effects: Effects) -> Message:
    if effects.get("ally_hit"):
        return msg("The shot goes astray, and the target is untouched.")
    counts_as = effects.get("counts_as", verdict.degree)
    return next(result.text for degree, result in plan.row.results.items() if degree == counts_as)
