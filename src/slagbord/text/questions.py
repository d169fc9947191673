"""The open questions for a game's author, as entries of the reference."""

from collections.abc import Iterable

from slagbord.core.actions.odds import Measure
from slagbord.core.chapters import Article, Point, joined, labelled, note_text, option_text, ruling_anchor
from slagbord.core.findings import in_percent
from slagbord.core.rules.rulings import Ruling, SourceNote
from slagbord.core.ruling_effects import OptionEffect, RulingEffect
from slagbord.messages import Argument, Message, msg
from slagbord.text.language import percent


def question(effect: RulingEffect) -> Article:
    ruling, points = effect.ruling, []
    if effect.duel_shift:
        points.append(Point(duel_stake(effect.duel_shift), ruling.status, formula=True))
    if effect.shift:
        moved = msg(
            "The answer moves a chance by up to {points} percentage points.",
            points=round(float(100 * effect.shift), 1),
        )
        points.append(Point(moved, ruling.status, formula=True))
    points += [
        Point(ruling.reason, ruling.status),
        Point(labelled(msg("Example"), effect.about), ruling.status),
    ]
    points += [
        Point(_answer(ruling, option), ruling.status, chosen=option.option == effect.in_force)
        for option in effect.options
    ]
    return Article(ruling_anchor(ruling.id), ruling.title, points, status=ruling.status, terms=(ruling.id,))


def duel_stake(shift: float) -> Message:
    return msg(
        "In sample duels, the answer moves the chance to win by up to {points} percentage points.",
        points=in_percent(shift),
    )


def gaps(notes: Iterable[SourceNote]) -> Article:
    points = [Point(note_text(note), note.status) for note in notes if note.status != "stated"]
    return Article("gaps", msg("Gaps in the source"), points, status="assumed")


def _answer(ruling: Ruling, option: OptionEffect) -> Message:
    results = (
        [option.refusal]
        if option.refusal
        else [labelled(each.label, _figure(each)) for each in option.measures]
    )
    text = option_text(ruling, option.option)
    return joined(" → ", [text, joined(" · ", results)]) if results else text


def _figure(measure: Measure) -> Argument:
    rows = [(value, chance) for value, chance in measure.rows() if chance]
    if all(isinstance(value, bool) for value, _ in rows):
        return percent(measure.distribution.probability(True))
    if len(rows) == 1:
        return measure.name_of(rows[0][0])
    if (mean := measure.mean) is not None:
        return msg("{mean} on average", mean=round(float(mean), 2))
    return tuple(joined(" ", [measure.name_of(value), percent(chance)]) for value, chance in rows)
