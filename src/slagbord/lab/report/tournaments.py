"""The tables and charts of a tournament."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any

from slagbord.core.combat.arena import Axis, AxisValue
from slagbord.core.findings import (
    Answer,
    Chart,
    Column,
    Finding,
    HeatMap,
    Plot,
    Series,
    StudyTable,
    in_percent,
)
from slagbord.lab.names import build_label
from slagbord.lab.results import TournamentResult
from slagbord.messages import Argument, msg, numeral, typed_or_read

_SHOWN, _MOST_NAMED = 20, 40


def tournament_data(played: TournamentResult) -> dict[str, Any]:
    return vars(played) | {"builds": [vars(build) for build in played.builds]}


def tournament_answer(played: TournamentResult, axes: Mapping[str, Axis]) -> Answer:
    best, worst, score = played.builds[0], played.builds[-1], Column("score", msg("Score"), "chance")
    findings = [
        Finding(
            "best",
            msg(
                "Best: {name}, with a score of {score}%.",
                name=build_label(best, axes),
                score=in_percent(best.score),
            ),
        ),
        Finding(
            "worst",
            msg(
                "Worst: {name}, with {score}%.", name=build_label(worst, axes), score=in_percent(worst.score)
            ),
        ),
        Finding(
            "pairings",
            msg(
                "Builds: {builds}. Pairings solved: {pairings}. Stalemates: {stalemate}% of all duels.",
                builds=len(played.builds),
                pairings=numeral(f"{played.pairings:,}"),
                stalemate=in_percent(played.stalemate),
            ),
        ),
    ]
    columns = [Column("rank", msg("Rank")), Column("name", msg("Build"), "text"), score]
    rows = [(rank, build_label(build, axes), build.score) for rank, build in enumerate(played.builds, 1)]
    grids = [StudyTable("builds", msg("The ranking"), columns, rows, _SHOWN)]
    means = {axis: _means(played, axis) for axis in played.axes}
    grids += [
        StudyTable(
            f"by-{axis}",
            msg("Mean score by {axis}", axis=_label(axes, axis)),
            [Column(axis, msg("{text}", text=_label(axes, axis)), "text"), score],
            list(zip(_steps(axes, axis, each), each.values(), strict=True)),
        )
        for axis, each in means.items()
    ]
    scoring = msg("A score is the mean chance to win a duel, with draws and stalemates counting half.")
    return Answer(findings, grids, list(_charts(played, means, axes)), [scoring, *played.notes])


def _label(axes: Mapping[str, Axis], axis: str) -> Argument:
    return typed_or_read(axis, axes[axis].label) if axis in axes else axis


def _steps(axes: Mapping[str, Axis], axis: str, values: Mapping[AxisValue, float]) -> list[Argument]:
    choices = axes[axis].choices if axis in axes else {}
    return [typed_or_read(each, choices[str(each)]) if each in choices else each for each in values]


def _means(played: TournamentResult, axis: str) -> dict[AxisValue, float]:
    """Compute the mean score for each value of an axis. Numbers keep their order, and names are ranked."""
    means = {
        value: fmean(build.score for build in played.builds if build.axes[axis] == value)
        for value in played.axes[axis]
    }
    if all(isinstance(value, int) for value in means):
        return means
    return dict(sorted(means.items(), key=lambda pair: -pair[1]))


def _charts(
    played: TournamentResult, means: dict[str, dict[AxisValue, float]], axes: Mapping[str, Axis]
) -> Iterator[Chart]:
    if len(means) >= 2:
        down, across = sorted(means, key=lambda axis: -len(means[axis]))[:2]
        cells: dict[tuple[AxisValue, AxisValue], list[float]] = {}
        for build in played.builds:
            cells.setdefault((build.axes[down], build.axes[across]), []).append(build.score)
        values = [[fmean(cells[row, column]) for column in means[across]] for row in means[down]]
        title = msg("Score by {down} and {across}", down=_label(axes, down), across=_label(axes, across))
        yield HeatMap(title, _steps(axes, down, means[down]), _steps(axes, across, means[across]), values)
    top = played.builds[:_SHOWN]
    scores = Series(msg("Score"), [build.score for build in top])
    yield Plot(
        msg("The best builds"), "bars", msg("Build"), [build_label(build, axes) for build in top], [scores]
    )
    if len(played.builds) <= _MOST_NAMED:
        names = [build_label(build, axes) for build in played.builds]
        yield HeatMap(msg("Each row's score against each column"), names, names, played.matrix)
    else:
        ranks = range(1, len(played.builds) + 1)
        yield HeatMap(msg("Each row's score against each column, by rank"), ranks, ranks, played.matrix)
