"""What every result of the lab can do: become JSON, CSV or a report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from slagbord.balance.setting import Setting
from slagbord.core.findings import Answer, Basis, Study
from slagbord.errors import InputError
from slagbord.files import write_whole
from slagbord.messages import Message, msg, sentences
from slagbord.text.lab.cells import as_json
from slagbord.text.lab.files import check_target
from slagbord.text.lab.spreadsheet import study_csv

Target = str | PathLike[str] | None


@dataclass(frozen=True, kw_only=True)
class Presentable:
    study: Study = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        study = self.study
        basis = {
            "rulings": {each.id: each.option for each in study.rulings},
            "tactics": {each.id: each.option for each in study.tactics},
        }
        tree: dict[str, Any] = as_json({**study.data, **basis, "title": study.title})
        return tree

    def write(self, *, report: Target = None, csv: Target = None) -> None:
        """Write an HTML report, a CSV file, or both. Each is written whole or not at all."""
        check_targets(report, csv)
        contents = {}
        if csv is not None:
            contents[Path(csv)] = study_csv(self.study)
        if report is not None:
            from slagbord.text.lab.page import report_html

            contents[Path(report)] = report_html(self.study)
        write_whole(contents)


def check_targets(report: Target, csv: Target) -> None:
    if report is not None:
        check_target(Path(report), ".html", ".htm")
    if csv is not None:
        check_target(Path(csv), ".csv")
    if report is not None and csv is not None and Path(report).resolve() == Path(csv).resolve():
        raise InputError(msg("The report and the CSV file have the same name. Give each its own."))


def study_of(
    setting: Setting,
    title: Message,
    parts: Sequence[tuple[Message | None, Answer]],
    data: Mapping[str, Any],
    rulings: Mapping[str, str],
    tactics: Mapping[str, str] | None = None,
) -> Study:
    ruled = [
        Basis(key, rulings[key], row.options[rulings[key]], row.title)
        for key, row in setting.rules.tables.rulings.items()
        if key in rulings
    ]
    known = {tactic.id: tactic for tactic in setting.game.arena.tactics} if tactics else {}
    chosen = [
        Basis(key, option, sentences(map(known[key].meaning, option.split(","))), known[key].label)
        for key, option in (tactics or {}).items()
    ]
    if setting.left_out and parts:
        (heading, first), *rest = parts
        parts = [(heading, replace(first, assumptions=[*setting.left_out, *first.assumptions])), *rest]
    return Study(title, parts, ruled, chosen, {"game": setting.game.id, **data})
