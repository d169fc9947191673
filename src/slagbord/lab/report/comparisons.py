"""The tables and charts of a comparison."""

from collections.abc import Sequence
from typing import Any

from slagbord.core.findings import (
    Answer,
    Chart,
    Column,
    Finding,
    Kind,
    Plot,
    Series,
    StudyTable,
    curves,
    in_percent,
)
from slagbord.lab.compare import Comparison, Difference
from slagbord.messages import Argument, Message, msg

_SHOWN, _CURVES, _SIDE_BY_SIDE = 20, 6, 5
_NOISE = 1e-9


def comparison_answer(comparison: Comparison) -> Answer:
    labels = list(comparison.labels)
    grids, charts, findings = [], [], []
    for kind, title in (("chance", msg("Chances")), ("number", msg("Means"))):
        if not (ranked := [each for each in comparison.differences if each.kind == kind]):
            continue
        grids += _grids(comparison, labels, ranked, title)
        if moved := [each for each in ranked if abs(float(each.change)) > _NOISE]:
            findings.append(_largest(moved[0]))
            charts.append(_chart(comparison, labels, moved, title))
    same = [Finding("no-effect", msg("It makes no difference."))]
    held = msg("All else is held equal. What is varied is not listed again among the rulings and tactics.")
    return Answer(findings or same, grids, charts, [held, *comparison.notes])


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    differences = [{**vars(each), "label": msg("{text}", text=each.label)} for each in comparison.differences]
    return {
        "swept": comparison.swept,
        "variants": comparison.variants,
        "differences": differences,
        "notes": comparison.notes,
    }


def even_answer(comparison: Comparison, nearest: int) -> Answer:
    """Tell of the variant of a duel that is nearest to even, and show both sides' chances in all of them."""
    first, second = sides = comparison["wins.1"], comparison["wins.2"]
    chances = tuple(
        msg("{name} {chance}%", name=each.label, chance=in_percent(each.values[nearest])) for each in sides
    )
    text = msg(
        "Nearest to even is {name} = {value}: {chances}.",
        name=comparison.swept_label,
        value=comparison.labels[nearest],
        chances=chances,
    )
    findings = [Finding("even", text)]
    leads = [float(one - other) for one, other in zip(first.values, second.values, strict=True)]
    if min(leads) > _NOISE or max(leads) < -_NOISE:
        findings.append(Finding("one-sided", msg("The same side leads at every value. Try a wider range.")))
    columns = [
        Column("value", _swept(comparison), "text"),
        *(Column(each.key, msg("{text}", text=each.label), "chance") for each in sides),
    ]
    rows = list(zip(comparison.labels, first.values, second.values, strict=True))
    table = StudyTable("wins", msg("{title} at each value", title=msg("Chances")), columns, rows)
    return Answer(findings, [table], [curves(table)], comparison.notes)


def _swept(comparison: Comparison) -> Message:
    return msg("{text}", text=comparison.swept_label)


def _change_kind(difference: Difference) -> Kind:
    return "shift" if difference.kind == "chance" else "change"


def _grids(
    comparison: Comparison, labels: list[Argument], ranked: Sequence[Difference], title: Message
) -> list[StudyTable]:
    """Build the tables of a comparison. A long sweep runs down the page, in a table of its own."""
    kind, what = ranked[0].kind, Column("figure", msg("What"), "text")
    change = Column("change", msg("Change"), _change_kind(ranked[0]))
    heading = msg("{title}, largest change first", title=title)
    if len(labels) <= _SIDE_BY_SIDE or len(ranked) > _SHOWN:
        keys = [each or "as_given" for each in comparison.variants]
        variants = [
            Column(key, msg("{text}", text=label), kind) for key, label in zip(keys, labels, strict=True)
        ]
        rows = [(each.label, *each.values, each.change) for each in ranked]
        return [StudyTable(f"{kind}s", heading, [what, *variants, change], rows, _SHOWN)]
    extremes = [what, Column("lowest", msg("Lowest"), kind), Column("highest", msg("Highest"), kind), change]
    spans = [(each.label, min(each.values), max(each.values), each.change) for each in ranked]
    moved = [each for each in ranked if abs(float(each.change)) > _NOISE]
    columns = [
        Column("value", _swept(comparison), "text"),
        *(Column(each.key, msg("{text}", text=each.label), kind) for each in moved),
    ]
    steps = [(label, *(each.values[index] for each in moved)) for index, label in enumerate(labels)]
    return [
        StudyTable(f"{kind}s", heading, extremes, spans),
        StudyTable(
            f"{kind}s-by-value", msg("{title} at each value", title=title), columns, steps if moved else []
        ),
    ]


def _largest(difference: Difference) -> Finding:
    start, end = sorted((min(difference.values), max(difference.values)), reverse=difference.change < 0)
    if difference.kind == "chance":
        text = msg(
            "The chance that changes most is “{what}”: from {start}% to {end}%.",
            what=difference.label,
            start=in_percent(start),
            end=in_percent(end),
        )
    else:
        text = msg(
            "The mean that changes most is “{what}”: from {start} to {end}.",
            what=difference.label,
            start=round(float(start), 2),
            end=round(float(end), 2),
        )
    return Finding("largest-change", text, (difference.key,))


def _chart(comparison: Comparison, labels: list[Argument], moved: list[Difference], title: Message) -> Chart:
    if comparison.swept:
        series = [Series(each.label, each.values) for each in moved[:_CURVES]]
        return Plot(title, "curves", _swept(comparison), labels, series, moved[0].kind)
    top = moved[:_SHOWN]
    changes = Series(msg("Change with {variant}", variant=labels[1]), [each.change for each in top])
    return Plot(title, "bars", msg("What"), [each.label for each in top], [changes], _change_kind(top[0]))
