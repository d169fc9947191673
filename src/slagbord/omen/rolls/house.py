"""The checks of the tables in use: the printed ones with any tables that a group gave them, and its own."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar, cast

from slagbord.core.actions.inputs import Inputs
from slagbord.omen.rolls.base import FromTable, Untrained
from slagbord.omen.rules.tables import OmenRules

Kind = TypeVar("Kind", bound=Inputs)


def with_house_checks(
    rules: OmenRules, printed: Iterable[type[Kind]], blank: type[Kind]
) -> dict[str, type[Kind]]:
    """A check that has no class among `printed` gets one made from `blank`."""
    kinds = {kind.id: kind for kind in printed}
    for row in rules.tables.checks.values():
        if row.status == "house-rule":
            kinds[row.id] = _fitted(
                kinds.get(row.id, blank), row.id, tuple(row.modifiers), bool(row.training)
            )
    return kinds


# Made once, as a campaign knows a command by its class.
@lru_cache(maxsize=1024)
def _fitted(kind: Any, check_id: str, tables: tuple[str, ...], trained: bool) -> Any:
    fields: dict[str, tuple[object, object]] = dict.fromkeys(tables, (FromTable, None))
    if trained:
        fields["untrained"] = (Untrained, False)
    fields = {name: field for name, field in fields.items() if name not in kind.model_fields}
    if not fields and getattr(kind, "id", None) == check_id:
        return kind
    members = {
        "id": check_id,
        "__module__": __name__,
        "__annotations__": {name: annotation for name, (annotation, _) in fields.items()},
        **{name: default for name, (_, default) in fields.items()},
    }
    return cast(Any, type(kind))(kind.__name__ + check_id.title().replace("-", ""), (kind,), members)
