"""Duels, fights, tournaments and audits. NumPy loads only when something is to be solved or sampled."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Unpack

from slagbord.balance.presentable import Presentable, study_of
from slagbord.balance.setting import Options, Setting, Who, duellists, entrants_of, grid_of, setting_of
from slagbord.core.findings import Study
from slagbord.core.state.documents import Character
from slagbord.errors import InputError
from slagbord.lab import audit as auditing
from slagbord.lab.report.audits import audit_data
from slagbord.lab.report.contests import contest_answer, contest_data, contest_title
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

    groups = [[side] if isinstance(side, str | PathLike | Mapping | Character) else side for side in sides]
    if len(groups) < 2:
        raise InputError(msg("A fight needs at least two sides with a fighter on each. Add them."), "side")
    setting = setting_of(options, groups)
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
        entrants_of(setting),
        grid=grid_of(grid),
        tactics=setting.tactics,
        progress=options.get("progress"),
        workers=options.get("workers"),
    )
    title, parts = msg("A tournament in {game}", game=setting.game.name), [(None, tournament_answer(played))]
    study = study_of(setting, title, parts, tournament_data(played), played.rulings, played.tactics)
    return Tournament(**vars(played), study=study)


def audit(*topics: str, **options: Unpack[Options]) -> Audit:
    """Answer the game's questions about its rules. Without topics, all are answered."""
    setting = setting_of(options)
    found = auditing.audit_rules(setting.game, setting.rules, topics, options.get("progress"))
    parts = [(topic.question, topic.answer) for topic in found.topics.values()]
    title = msg("An audit of {game}", game=setting.game.name)
    return Audit(found.topics, study=study_of(setting, title, parts, audit_data(found), found.rulings))


def _contest_study(setting: Setting, contest: Contest) -> Study:
    parts = [(None, contest_answer(contest))]
    return study_of(
        setting, contest_title(contest), parts, contest_data(contest), contest.rulings, contest.tactics
    )
