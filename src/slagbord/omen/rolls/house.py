"""The checks of the tables in use: the printed ones with any tables that a group gave them, and its own."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, TypeVar, cast

from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.messages import msg
from slagbord.omen.rolls.base import AMOUNT, NUMBER, BaseCheck, FromTable, Untrained
from slagbord.omen.rules.own_checks import OwnPlan
from slagbord.omen.rules.tables import OmenRules, default_rules

Kind = TypeVar("Kind", bound=Inputs)


class OwnCheck(BaseCheck):
    """What the calculator's form is made from, for a group's own check that reaches a sheet."""

    plan_type = OwnPlan
    defence: Annotated[int, Ask(msg("Defence"), rare=True), NUMBER] = 0
    armour: Annotated[int, Ask(msg("The target's Rustningsvärde"), rare=True), AMOUNT] = 0

    @classmethod
    def ask_for(cls, name: str, rules: OmenRules) -> Ask:
        ask, row = super().ask_for(name, rules), cls.row(rules)
        used = {
            "defence": row.most_targets > 0,
            "armour": any(each.damage_dice for each in row.impacts("target").values()),
            "target": row.most_targets > 0,
            "also": row.most_targets > 1,
        }
        return replace(ask, offered=used[name]) if name in used else ask


def with_house_checks(
    rules: OmenRules, printed: Mapping[str, type[Kind]], reported: type[Kind], applied: type[Kind]
) -> dict[str, type[Kind]]:
    """Give each check's class by its id.

    One that has none among `printed` is made from `applied` if it reaches a sheet, and else from `reported`.
    """
    kinds = dict(printed)
    for row in rules.tables.checks.values():
        if row.status == "house-rule":
            usual = default_rules().tables.checks.get(row.id)
            tables = tuple(name for name in row.modifiers if usual is None or name not in usual.modifiers)
            blank = applied if row.reaches_sheets else reported
            kinds[row.id] = _fitted(
                kinds.get(row.id, blank) if usual else blank, row.id, tables, bool(row.training)
            )
    return kinds


# Made once, as a campaign knows a command by its class.
@lru_cache(maxsize=1024)
def _fitted(kind: Any, check_id: str, tables: tuple[str, ...], trained: bool) -> Any:
    fields: dict[str, tuple[object, object]] = dict.fromkeys(tables, (FromTable, None))
    if trained and "untrained" not in kind.model_fields:
        fields["untrained"] = (Untrained, False)
    if not fields and getattr(kind, "id", None) == check_id:
        return kind
    members = {
        "id": check_id,
        "__module__": __name__,
        "__annotations__": {name: annotation for name, (annotation, _) in fields.items()},
        **{name: default for name, (_, default) in fields.items()},
    }
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Field name .* shadows")
        fitted = cast(Any, type(kind))(kind.__name__ + check_id.title().replace("-", ""), (kind,), members)
    for name in tables:
        if name in kind.model_fields or hasattr(kind, name):
            setattr(fitted, name, _inherited(fitted, kind, name))
    return fitted


def _inherited(fitted: Any, kind: Any, name: str) -> property:
    """Keep a member of the class in reach when a group's table has its name. The row is read from `vars`."""
    if name in kind.model_fields:
        return property(lambda _: kind.model_fields[name].default)
    return property(lambda self: getattr(super(fitted, self), name))
