"""Duels, fights, tournaments and audits. NumPy loads only when something is to be solved or sampled."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Unpack

from slagbord.balance.presentable import Presentable, study_of
from slagbord.balance.setting import (
    Options,
    Setting,
    Who,
    duellists,
    entrants_of,
    grid_of,
    setting_of,
    sides_of,
)
from slagbord.core.findings import Answer, Column, Study, StudyTable
from slagbord.lab import audit as auditing
from slagbord.lab.matrix import MatrixResult, duel_tactics, solve_matrix
from slagbord.lab.names import fighter_names, side_names
from slagbord.lab.report.audits import audit_data
from slagbord.lab.report.contests import contest_answer, contest_data, contest_title
from slagbord.lab.report.matrices import matrix_answer
from slagbord.lab.report.tournaments import tournament_answer, tournament_data
from slagbord.lab.results import Contest, DuelResult, FightResult, TournamentResult
from slagbord.messages import msg

DEFAULT_FIGHTS = 100_000


@dataclass(frozen=True)
class Duel(DuelResult, Presentable):
    """A solved duel, with `wins`, `draw`, `stalemate`, `rounds`, `mean_rounds` and `breaks`."""


@dataclass(frozen=True)
class Fight(FightResult, Presentable):
    """A sampled fight. It has what a duel has, and `win_intervals`, `falls` and the `seed`."""


@dataclass(frozen=True)
class Tournament(TournamentResult, Presentable):
    """A solved tournament: `builds`, best first, with `pairings` and the `matrix` of scores."""


@dataclass(frozen=True)
class Matrix(MatrixResult, Presentable):
    """Tactic against tactic: the `options` of one `tactic`, and the `wins` and `scores` of every pair."""


@dataclass(frozen=True)
class Audit(auditing.Audit, Presentable):
    """The answers of an audit, by topic.

    `audit["gear"]` has `findings`, `assumptions`, `subjects(kind)` and `table(id)`.
    """


def duel(first: Who, second: Who, **options: Unpack[Options]) -> Duel:
    from slagbord.lab.duel import solve_duel

    setting = setting_of(options, [[first], [second]])
    solved = solve_duel(setting.game, setting.rules, *duellists(setting), tactics=setting.tactics)
    return Duel(**vars(solved), study=_contest_study(setting, solved))


def fight(
    *sides: Who | Iterable[Who],
    fights: int = DEFAULT_FIGHTS,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Fight:
    """Sample fights between some sides. A side is a list of fighters, or one fighter."""
    from slagbord.lab.fight import sample_fights

    setting = setting_of(options, sides_of(sides))
    sampled = sample_fights(
        setting.game,
        setting.rules,
        setting.groups,
        fights=fights,
        seed=seed,
        tactics=setting.tactics,
        progress=options.get("progress"),
        workers=options.get("workers"),
    )
    return Fight(**vars(sampled), study=_contest_study(setting, sampled))


def tournament(
    *entrants: Who, grid: Mapping[str, Iterable[str | int]] | None = None, **options: Unpack[Options]
) -> Tournament:
    """Solve a duel for every pair of entrants.

    Without entrants, the game's standard builds take part. `grid` gives other values to some of their axes.
    """
    from slagbord.lab.tournament import play_tournament

    setting = setting_of(options, [entrants])
    played = play_tournament(
        setting.game,
        setting.rules,
        entrants_of(*setting.groups),
        grid=grid_of(grid),
        tactics=setting.tactics,
        progress=options.get("progress"),
        workers=options.get("workers"),
    )
    title = msg("A tournament in {game}", game=setting.game.name)
    parts = [(None, tournament_answer(played, setting.game.arena.axes(setting.rules)))]
    study = study_of(setting, title, parts, tournament_data(played), played.rulings, played.tactics)
    return Tournament(**vars(played), study=study)


def matrix(first: Who, second: Who, *, of: str | None = None, **options: Unpack[Options]) -> Matrix:
    """Solve a duel for every pair of options of the tactic `of`. By default that is the one with most."""
    setting = setting_of(options, [[first], [second]])
    one, other = duellists(setting)
    found = solve_matrix(
        setting.game, setting.rules, one, other, of, setting.tactics, options.get("progress")
    )
    names = side_names([[one.name], [other.name]])
    title = msg("{first} against {second}, tactic against tactic", first=names[0], second=names[1])
    parts = [
        (None, with_gear(setting, matrix_answer(found, duel_tactics(setting.game)[found.tactic], names)))
    ]
    study = study_of(
        setting, title, parts, {**vars(found), "scores": found.scores}, found.rulings, found.tactics
    )
    return Matrix(**vars(found), study=study)


def audit(*topics: str, **options: Unpack[Options]) -> Audit:
    """Answer the game's questions about its rules. Without topics, all are answered."""
    setting = setting_of(options)
    found = auditing.audit_rules(setting.game, setting.rules, topics, options.get("progress"))
    parts = [(topic.question, topic.answer) for topic in found.topics.values()]
    title = msg("An audit of {game}", game=setting.game.name)
    return Audit(found.topics, study=study_of(setting, title, parts, audit_data(found), found.rulings))


def with_gear(setting: Setting, answer: Answer) -> Answer:
    """Add a table of what each fighter carried."""
    names = fighter_names([[each.name for each in side] for side in setting.groups])
    rows = [
        (name, tuple(setting.game.arena.carried(setting.rules.fresh(), character)) or None)
        for side, named in zip(setting.groups, names, strict=True)
        for character, name in zip(side, named, strict=True)
    ]
    columns = [Column("fighter", msg("Fighter"), "text"), Column("gear", msg("Gear"), "text", msg("None"))]
    return replace(
        answer, grids=[*answer.grids, StudyTable("carried", msg("What they carried"), columns, rows)]
    )


def _contest_study(setting: Setting, contest: Contest) -> Study:
    parts = [(None, with_gear(setting, contest_answer(contest)))]
    return study_of(
        setting, contest_title(contest), parts, contest_data(contest), contest.rulings, contest.tactics
    )
