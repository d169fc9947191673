"""The choices that come after the dice, each with what it would change."""

from slagbord.core.actions.odds import Measure
from slagbord.core.actions.questions import Decision, Option
from slagbord.dice.distribution import Distribution
from slagbord.messages import Message, msg, numeral, sentences, typed_or_read
from slagbord.omen.rules.outcomes import Verdict
from slagbord.omen.rules.roll import CheckRoll

ACCEPT, COMPLICATION, REROLL, LOWER = "accept", "complication", "reroll", "lower-to-"
_MOST_CHANGES_SHOWN = 4
_SHARES_OF_STRAIN = ("damage", "fatigue")


def keep_decision(roll: CheckRoll, faces: tuple[int, ...], blind: bool) -> Decision:
    """Ask which dice are kept. The keys are the sums that can be kept."""
    options = tuple(
        Option(
            key=str(sum(kept)),
            label=msg("Keep {faces}", faces=" + ".join(map(str, kept))),
            effect=_reached(roll, roll.declared(sum(kept) + roll.net)),
        )
        for kept in roll.keeps(faces)
    )
    if roll.advantage < 0:
        prompt = msg("The opponent has Fördel. Which dice are kept?")
        return Decision(id="keep", prompt=prompt, options=options, decider="game-master")
    prompt = msg("Fördel: which dice do you keep?")
    return Decision(id="keep", prompt=prompt, options=options, decider="game-master" if blind else "actor")


def after_roll_decision(roll: CheckRoll, outcome: int, reroll: bool, hidden: bool) -> Decision:
    """Ask what to do with the Utfall. Against hidden numbers the options must not depend on it."""
    tables = roll.rules.tables
    options = [Option(key=ACCEPT, label=msg("Keep the result"), effect=_reached(roll, outcome))]
    if roll.costs:
        bonus = tables.roll.complication_bonus
        price = msg("Cost: {cost}.", cost=tables.complications[next(iter(roll.costs))].title)
        label = msg("Take a Komplikation (+{bonus})", bonus=bonus)
        effect = sentences([_changed(roll, outcome, outcome + bonus), price])
        options.append(Option(key=COMPLICATION, label=label, effect=effect))
    if reroll:
        effect = msg("The new roll stands. Noggrann allows one for each Spelmöte.")
        options.append(Option(key=REROLL, label=msg("Roll again"), effect=effect))
    for band in reversed(tables.degrees.values()):
        if not roll.risky and band.highest is not None and (hidden or band.highest < outcome):
            label = msg("Lower to {degree}", degree=typed_or_read(band.id, band.title))
            effect = _changed(roll, outcome, min(outcome, band.highest))
            options.append(Option(key=f"{LOWER}{band.highest}", label=label, effect=effect, rare=True))
    return Decision(id="after-roll", prompt=msg("Do you keep the result?"), options=tuple(options))


def cost_decision(roll: CheckRoll) -> Decision:
    costs = roll.rules.tables.complications
    options = tuple(Option(key=key, label=costs[key].title) for key in roll.costs)
    return Decision(
        id="cost", prompt=msg("What does the Komplikation cost?"), options=options, decider="game-master"
    )


def _reached(roll: CheckRoll, outcome: int) -> Message:
    verdict = roll.verdict(outcome)
    degree = roll.rules.tables.degrees[verdict.degree].title
    if verdict.mishap:
        return msg("Utfall {outcome}: {degree}, with an Olycka.", outcome=outcome, degree=degree)
    return msg("Utfall {outcome}: {degree}.", outcome=outcome, degree=degree)


def _changed(roll: CheckRoll, before: int, after: int) -> Message:
    was, becomes = roll.verdict(before), roll.verdict(after)
    effects = _effects(roll, was)
    changes = [
        msg("{label}: {before} → {after}.", label=old.label, before=_summary(old), after=_summary(new))
        for old, new in zip(effects, _effects(roll, becomes), strict=True)
        if old.distribution != new.distribution and old.path[-1] not in _SHARES_OF_STRAIN
    ]
    # A better degree is worth nothing where a cap leaves both its effects and its wording the same.
    same_words = roll.row.results[was.degree].text == roll.row.results[becomes.degree].text
    if not changes and same_words:
        changes = [msg("That changes nothing.")]
    elif not changes:
        changes = [roll.row.results[becomes.degree].text, *([msg("No number changes.")] if effects else [])]
    return sentences([_reached(roll, after), *changes[:_MOST_CHANGES_SHOWN]])


def _effects(roll: CheckRoll, verdict: Verdict) -> list[Measure]:
    return roll.effect_odds(Distribution({verdict: 1}), roll.consequences)


def _summary(measure: Measure) -> Message:
    values = [value for value, _ in measure.rows()]
    if len(values) == 1:
        return measure.name_of(values[0])
    if (mean := measure.mean) is not None:
        return numeral(f"≈{float(mean):.1f}")
    return msg("one of {values}", values=tuple(map(measure.name_of, values)))
