"""Comparisons. Each takes either `against`, other options or values, or `sweep`, such as "might=0..4"."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, Unpack

from slagbord.balance.presentable import Presentable, study_of
from slagbord.balance.questions import DEFAULT_FIGHTS, with_gear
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
from slagbord.core.rules.rulings import Rules
from slagbord.errors import InputError, RuleError
from slagbord.house_rules import HouseRules
from slagbord.lab import compare
from slagbord.lab.compare.checks import check_subject
from slagbord.lab.compare.fights import Cast, duel_subject, fight_subject, tournament_subject
from slagbord.lab.compare.sheets import axis_value
from slagbord.lab.compare.variants import Variant, Variation
from slagbord.lab.report.comparisons import comparison_answer, comparison_data, even_answer
from slagbord.messages import msg

Against = Mapping[str, object] | None


@dataclass(frozen=True)
class Comparison(compare.Comparison, Presentable):
    """The result of a comparison.

    `differences` is ranked, and `comparison["damage"]` is the one with that key.
    """


@dataclass(frozen=True)
class Even(Presentable):
    """The `value` that comes nearest to an even duel, and each side's chance to win with it."""

    value: int | str
    wins: tuple[float, float]


def compare_check(
    check: str,
    values: Mapping[str, object] | None = None,
    *,
    against: Against = None,
    sweep: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Compare the odds of a roll under several variants.

    `values` are the roll's inputs, as the game's own class for it takes them.
    """
    setting = setting_of(options)
    subject = check_subject(setting.game, setting.rules, check, values or {})
    return _presented(setting, _compared(subject, setting, against, sweep, options))


def compare_duel(
    first: Who, second: Who, *, against: Against = None, sweep: str | None = None, **options: Unpack[Options]
) -> Comparison:
    """Compare a duel under several variants.

    A sheet's key is varied on the first sheet, and `second.KEY` on the other.
    """
    setting, subject = _duel(first, second, options)
    return _presented(setting, _compared(subject, setting, against, sweep, options), gear=True)


def compare_fight(
    *sides: Who | Iterable[Who],
    fights: int = DEFAULT_FIGHTS,
    seed: int | None = None,
    against: Against = None,
    sweep: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Compare a sampled fight under several variants, all with one seed.

    A sheet's key is varied on everyone of the first side, and `second.KEY` on the second.
    """
    groups = sides_of(sides)
    setting, seed = setting_of(options, groups), secrets.randbits(32) if seed is None else seed
    cast = _cast(setting, options, groups)
    subject = fight_subject(setting.game, setting.rules, cast, fights, seed, options.get("workers"))
    return _presented(setting, _compared(subject, setting, against, sweep, options), gear=True)


def compare_tournament(
    *entrants: Who,
    grid: Mapping[str, Iterable[str | int]] | None = None,
    against: Against = None,
    sweep: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Compare a tournament under several variants. A sheet's key is varied on every entrant that is given."""
    setting = setting_of(options, [entrants])
    cast = _cast(setting, options, [entrants])
    subject = tournament_subject(
        setting.game,
        setting.rules,
        lambda rules: [entrants_of(*cast(rules))],
        grid_of(grid),
        options.get("workers"),
    )
    return _presented(setting, _compared(subject, setting, against, sweep, options))


def even(first: Who, second: Who, *, vary: str, **options: Unpack[Options]) -> Even:
    """Find the value that comes nearest to an even duel. `vary` is written as a sweep: "might=0..6"."""
    setting, subject = _duel(first, second, options)
    found = _compared(subject, setting, None, vary, options, "vary")
    wins = [
        (float(one), float(other))
        for one, other in zip(found["wins.1"].values, found["wins.2"].values, strict=True)
    ]
    # As a share of the duels that are won: one that nobody can win is not even.
    gaps = [abs(one - other) / (one + other) if one + other else inf for one, other in wins]
    if min(gaps) == inf:
        raise RuleError(msg("Nobody can win this duel with any of those values. Try others."))
    nearest, values = gaps.index(min(gaps)), [*map(axis_value, found.variants)]
    data = {
        "varied": found.swept,
        "value": values[nearest],
        "wins": wins[nearest],
        "tried": [{"value": value, "wins": each} for value, each in zip(values, wins, strict=True)],
        "notes": found.notes,
    }
    title = msg("{subject}, swept over {name}", subject=found.title, name=found.swept_label)
    parts = [(None, with_gear(setting, even_answer(found, nearest)))]
    study = study_of(setting, title, parts, data, found.rulings, found.tactics)
    return Even(values[nearest], wins[nearest], study=study)


def _duel(first: Who, second: Who, options: Options) -> tuple[Setting, compare.Subject]:
    setting = setting_of(options, [[first], [second]])
    duellists(setting)
    return setting, duel_subject(setting.game, setting.rules, _cast(setting, options, [[first], [second]]))


def _cast(setting: Setting, options: Options, groups: Sequence[Sequence[Who]]) -> Cast:
    def under(rules: Rules[Any]) -> Sequence[Sequence[Any]]:
        if rules.tables is setting.rules.tables:
            return setting.groups
        return setting_of({**options, "game": setting.game.id, "rules": rules}, groups).groups

    return under


def _compared(
    subject: compare.Subject,
    setting: Setting,
    against: Against,
    sweep: str | None,
    options: Options,
    flag: str = "sweep",
) -> compare.Comparison:
    game = setting.game

    def rules_in(given: object) -> Rules[Any]:
        """Return the rules as they would be with these in the place of the option `rules`."""
        if not isinstance(given, Rules | HouseRules):
            given = HouseRules("") if str(given).casefold() == "none" else HouseRules.read(str(given))
        if isinstance(given, HouseRules) and given.text and game.id not in given.games:
            refusal = msg("Those house rules have nothing for {game}. Give some that do.", game=game.name)
            raise InputError(refusal)
        return setting_of({**options, "game": game.id, "rules": given}).rules

    variation = Variation(
        game, Variant(setting.rules, setting.tactics, {}), subject.fields, subject.tactics, rules_in
    )
    return compare.compare(subject, variation, against, sweep, options.get("progress"), flag)


def _presented(setting: Setting, found: compare.Comparison, *, gear: bool = False) -> Comparison:
    if found.swept:
        title = msg("{subject}, swept over {name}", subject=found.title, name=found.swept_label)
    else:
        title = msg("{subject}, with {variant}", subject=found.title, variant=found.labels[1])
    answer = comparison_answer(found)
    parts = [(None, with_gear(setting, answer) if gear else answer)]
    study = study_of(setting, title, parts, comparison_data(found), found.rulings, found.tactics)
    return Comparison(**vars(found), study=study)
