"""The tables and charts of a duel or a sampled fight."""

from collections.abc import Iterator
from itertools import accumulate
from math import ceil
from typing import Any

from slagbord.core.findings import Answer, Cell, Chart, Column, Finding, Plot, Series, StudyTable, in_percent
from slagbord.lab.names import fighter_names, side_names
from slagbord.lab.results import Contest, DuelResult, FightResult, Policy
from slagbord.messages import Argument, Message, msg, numeral, sentences

_GEAR_HEADINGS = {
    "weapon": msg("Weapon breaks"),
    "armour": msg("Armour wears out"),
    "shield": msg("Shield breaks"),
}
_ROWS, _BODY, _AT_RISK = 12, 0.995, 6


def contest_title(contest: Contest) -> Message:
    first, *others = side_names(contest.sides)
    return msg("{first} against {second}", first=first, second=tuple(others))


def contest_data(contest: Contest) -> dict[str, Any]:
    data = {key: value for key, value in vars(contest).items() if key != "independent"}
    if isinstance(contest, DuelResult):
        data["policies"] = [vars(each) for each in contest.policies]
    return data | {"rounds": {str(number): chance for number, chance in enumerate(contest.rounds, 1)}}


def contest_answer(contest: Contest) -> Answer:
    assumptions = list(contest.notes)
    if isinstance(contest, FightResult):
        sampled = msg(
            "Sampled from {fights} fights with seed {seed}. "
            "A fight still going after {cap} rounds is a stalemate.",
            fights=numeral(f"{contest.fights:,}"),
            seed=contest.seed,
            cap=numeral(f"{contest.round_cap:,}"),
        )
        assumptions.insert(0, sampled)
    else:
        assumptions.insert(0, msg("Solved, not sampled: each chance is right to within 1e-9."))
    endings = _endings(contest)
    outcomes = Series(msg("Chance"), [*contest.wins, contest.draw, contest.stalemate])
    labels = [*side_names(contest.sides), msg("Draw"), msg("Stalemate")]
    charts: list[Chart] = [Plot(msg("Who wins"), "bars", msg("Ending"), labels, [outcomes])]
    grids = [endings, _fighters(contest)]
    if sum(contest.rounds):
        table, drawn = _rounds(contest)
        grids, charts = [*grids, table], [*charts, *drawn]
    return Answer(list(_findings(contest)), grids, charts, assumptions)


def _findings(contest: Contest) -> Iterator[Finding]:
    names, leader = side_names(contest.sides), max(contest.wins)
    for number, (name, chance) in enumerate(zip(names, contest.wins, strict=True)):
        if number == 0 or chance == leader or len(names) == 2:
            yield Finding("wins", msg("A win for {side}: {chance}%.", side=name, chance=in_percent(chance)))
    if in_percent(contest.stalemate):
        yield Finding("stalemate", msg("Nobody can end it: {chance}%.", chance=in_percent(contest.stalemate)))
    if contest.mean_rounds is not None:
        text = msg(
            "When it ends, it has lasted {rounds} rounds on average.", rounds=round(contest.mean_rounds, 1)
        )
        yield Finding("rounds", text)
    for policy in contest.policies if isinstance(contest, DuelResult) else ():
        yield from _policy(names[policy.side], policy)
    if isinstance(contest, FightResult) and len(contest.sides[0]) > 1:
        falls = sorted(zip(contest.falls[0], fighter_names(contest.sides)[0], strict=True), reverse=True)
        risks = tuple(
            msg("{name} {chance}%", name=name, chance=in_percent(chance)) for chance, name in falls[:_AT_RISK]
        )
        yield Finding("falls", msg("Most likely to fall on the first side: {risks}.", risks=risks))


def _policy(name: Argument, policy: Policy) -> Iterator[Finding]:
    covers = in_percent(policy.covers)
    text = msg("Best play for {side}, in rules that fit {share}% of its turns:", side=name, share=covers)
    yield Finding("policy", sentences([text, *policy.rules]))
    if policy.unused:
        yield Finding("unused", msg("{side} never uses: {actions}.", side=name, actions=policy.unused))


def _endings(contest: Contest) -> StudyTable:
    labels = [
        *(msg("Win: {side}", side=name) for name in side_names(contest.sides)),
        msg("Draw"),
        msg("Stalemate"),
    ]
    columns = [Column("ending", msg("Ending"), "text"), Column("chance", msg("Chance"), "chance")]
    rows: list[tuple[Cell, ...]] = list(
        zip(labels, (*contest.wins, contest.draw, contest.stalemate), strict=True)
    )
    if isinstance(contest, FightResult):
        columns += [Column("low", msg("95% interval from"), "chance"), Column("high", msg("to"), "chance")]
        intervals = (*contest.win_intervals, contest.draw_interval, contest.stalemate_interval)
        rows = [(*row, *interval) for row, interval in zip(rows, intervals, strict=True)]
    return StudyTable("endings", msg("How it ends"), columns, rows)


def _fighters(contest: Contest) -> StudyTable:
    breaks = [each for side in contest.breaks for each in side]
    figures = {
        Column(kind, heading, "chance"): [each[kind] for each in breaks]
        for kind, heading in _GEAR_HEADINGS.items()
        if any(each[kind] for each in breaks)
    }
    if isinstance(contest, FightResult):
        figures = {
            Column("falls", msg("Falls"), "chance"): [each for side in contest.falls for each in side]
        } | figures
    places = [(name, side) for side, names in enumerate(fighter_names(contest.sides), 1) for name in names]
    columns = [Column("fighter", msg("Fighter"), "text"), Column("side", msg("Side")), *figures]
    rows: list[tuple[Cell, ...]] = [
        (*place, *(values[index] for values in figures.values())) for index, place in enumerate(places)
    ]
    return StudyTable("fighters", msg("What it costs"), columns, rows if figures else [])


def _rounds(contest: Contest) -> tuple[StudyTable, list[Chart]]:
    """Show how long a contest lasts.

    The charts leave out the thin tail, and the table gathers the rounds into spans.
    """
    ended = list(accumulate(contest.rounds))
    body = next(number for number, chance in enumerate(ended, 1) if chance >= _BODY * ended[-1])
    width = ceil(body / _ROWS)
    spans = [(first, min(first + width - 1, len(ended))) for first in range(1, body + 1, width)]
    rows: list[tuple[Cell, ...]] = [
        (first, last, sum(contest.rounds[first - 1 : last]), ended[last - 1]) for first, last in spans
    ]
    if later := sum(contest.rounds[spans[-1][1] :]) + contest.longer:
        rows.append((spans[-1][1] + 1, None, later, 1 - contest.stalemate))
    columns = [
        Column("from", msg("From round")),
        Column("to", msg("To round"), blank=msg("any")),
        Column("chance", msg("Ends then"), "chance"),
        Column("ended", msg("Has ended"), "chance"),
    ]
    steps = range(1, body + 1)
    charts: list[Chart] = [
        Plot(
            msg("The round in which it ends"),
            "bars",
            msg("Round"),
            steps,
            [Series(msg("Ends then"), contest.rounds[:body])],
        ),
        Plot(
            msg("The chance that it is over"),
            "curves",
            msg("Round"),
            steps,
            [Series(msg("Has ended"), ended[:body])],
        ),
    ]
    return StudyTable("rounds", msg("How long it lasts"), columns, rows), charts
