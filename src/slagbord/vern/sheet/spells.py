"""Manekunster. The source lists none, so a group defines its own."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Self, TypeVar

from pydantic import Field

from slagbord.core.effects.model import Duration
from slagbord.core.model import validated
from slagbord.core.rules.pools import DiceText
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.documents import Between, Name, Part, Thing
from slagbord.core.state.spelling import Keys
from slagbord.vern.rules.conditions import Given
from slagbord.vern.rules.house_rows import CASTING_TIMES, MAX_TIER, CastingTime
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.terms import SPELL_TERMS, row_id


class Spell(Part):
    """A spell's values, as they are declared or cast. `id` is that of the caster's `KnownSpell`."""

    id: str = ""
    name: Name
    tier: Annotated[int, Between(1, MAX_TIER)] | None = None
    time: CastingTime | None = None
    effect: Annotated[str, Field(max_length=1000)] | None = None
    damage: DiceText | None = None
    healing: DiceText | None = None
    ignores_vern: bool | None = None
    gives: Name | None = None
    """A condition, which each target gets."""
    lasts: Duration | None = None
    helpful: bool | None = None
    """It is meant for the caster's own side."""

    def given(self, rules: VernRules) -> tuple[Given, ...]:
        row = lookup(rules.tables.conditions, self.gives) if self.gives else None
        return (Given(row.id, self.lasts),) if row else ()

    @classmethod
    def read(cls, written: object, place: str = "") -> Self:
        raw = written if isinstance(written, Mapping) else {"name": str(written)}
        values = _KEYS.read(raw, place)
        if "time" in values:
            values["time"] = row_id(CASTING_TIMES, values["time"], place + "time")
        return validated(cls, values)


class KnownSpell(Spell, Thing):
    """A spell on a sheet or in the library. A value of None on a sheet is that of the library's namesake."""


_KEYS = Keys(Spell, SPELL_TERMS)
S = TypeVar("S", bound=Spell)


def named(spells: Iterable[S], name: str) -> S | None:
    """Find a spell by its id, or the first that has this name."""
    return next((spell for spell in spells if folded(name) in (spell.id or None, folded(spell.name))), None)
