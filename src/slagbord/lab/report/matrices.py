"""The table and chart of tactic against tactic."""

from collections.abc import Sequence

from slagbord.core.combat.arena import Tactic
from slagbord.core.findings import Answer, Column, Finding, HeatMap, StudyTable, in_percent
from slagbord.lab.matrix import MatrixResult
from slagbord.messages import Argument, msg, typed_or_read


def matrix_answer(found: MatrixResult, tactic: Tactic, names: Sequence[Argument]) -> Answer:
    """On a page the options are numbered, since their meanings are too long to head a column."""
    scores, places = found.scores, list(enumerate(found.options, 1))
    short = [typed_or_read(option, str(number)) for number, option in places]
    whole = [
        typed_or_read(option, msg("{label}: {value}", label=number, value=tactic.options[option]))
        for number, option in places
    ]
    worst = [min(row) for row in scores], [1 - max(column) for column in zip(*scores, strict=True)]
    findings = []
    for name, least in zip(names, worst, strict=True):
        safest = found.options[least.index(max(least))]
        text = msg(
            "Safest for {name}, with a score of at least {score}% whatever the other does: {option}",
            name=name,
            score=in_percent(max(least)),
            option=typed_or_read(safest, tactic.options[safest]),
        )
        findings.append(Finding("safest", text, (safest,)))
    title = msg("The score of {first} (rows) against {second} (columns)", first=names[0], second=names[1])
    columns = [
        Column(tactic.id, msg("Tactic"), "text"),
        *(Column(option, label, "chance") for option, label in zip(found.options, short, strict=True)),
    ]
    table = StudyTable(
        "matrix", title, columns, [(label, *row) for label, row in zip(whole, scores, strict=True)]
    )
    scoring = msg("A score is the mean chance to win a duel, with draws and stalemates counting half.")
    return Answer(findings, [table], [HeatMap(title, whole, short, scores)], [scoring, *found.notes])
