"""Comparisons. Each takes either `against`, other options or values, or `sweep`, such as "might=0..4"."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Unpack

from slagbord.balance.presentable import Presentable, study_of
from slagbord.balance.setting import Options, Setting, Who, duellists, entrants_of, grid_of, setting_of
from slagbord.lab import compare
from slagbord.lab.compare.checks import check_subject
from slagbord.lab.compare.fights import duel_subject, tournament_subject
from slagbord.lab.report.comparisons import comparison_answer, comparison_data
from slagbord.messages import msg

Against = Mapping[str, object] | None


@dataclass(frozen=True)
class Comparison(compare.Comparison, Presentable):
    """The result of a comparison.

    `differences` is ranked, and `comparison["damage"]` is the one with that key.
    """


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
    return _compared(subject, setting, against, sweep, options)


def compare_duel(
    first: Who, second: Who, *, against: Against = None, sweep: str | None = None, **options: Unpack[Options]
) -> Comparison:
    """Compare a duel under several variants.

    A sheet's key is varied on the first sheet, and `second.KEY` on the other.
    """
    setting = setting_of(options, [[first], [second]])
    return _compared(duel_subject(setting.game, *duellists(setting)), setting, against, sweep, options)


def compare_tournament(
    *entrants: Who,
    grid: Mapping[str, Iterable[str | int]] | None = None,
    against: Against = None,
    sweep: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Compare a tournament under several variants. A sheet's key is varied on every entrant that is given."""
    setting = setting_of(options, [entrants])
    subject = tournament_subject(
        setting.game, setting.rules, entrants_of(setting), grid_of(grid), options.get("workers")
    )
    return _compared(subject, setting, against, sweep, options)


def _compared(
    subject: compare.Subject, setting: Setting, against: Against, sweep: str | None, options: Options
) -> Comparison:
    found = compare.compare(
        subject,
        setting.rules,
        setting.tactics,
        against=against,
        sweep=sweep,
        progress=options.get("progress"),
    )
    if found.swept:
        title = msg("{subject}, swept over {name}", subject=subject.title, name=found.swept)
    else:
        title = msg("{subject}, with {variant}", subject=subject.title, variant=found.variants[1])
    parts = [(None, comparison_answer(found))]
    study = study_of(setting, title, parts, comparison_data(found), found.rulings, found.tactics)
    return Comparison(**vars(found), study=study)
