"""Manekunster. The source lists none, so a group defines its own."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

from pydantic import AfterValidator, Field

from slagbord.core.model import validated
from slagbord.core.rules.tables import Row, folded
from slagbord.core.state.documents import Name, Part, Thing, Whole
from slagbord.core.state.spelling import Keys
from slagbord.messages import msg
from slagbord.vern.rolls.trials import MAX_TIER
from slagbord.vern.rules.tables import MAX_NUMBER
from slagbord.vern.sheet.terms import SPELL_TERMS, row_id

MAX_SPELL_DICE = 20

CastingTime = Literal["now", "immediate", "round"]
CASTING_TIMES = {
    "now": Row(id="now", name="NÅ", label=msg("At once, after the declarations")),
    "immediate": Row(id="immediate", name="Straks", label=msg("In this round's Magi")),
    "round": Row(id="round", name="1 Runde", label=msg("In the next round's Magi"), aliases=("runde",)),
}
_DICE = re.compile(r"(\d{0,3})[dt](\d{1,3})([+-]\d{1,2})?")


class SpellDice(NamedTuple):
    pool: int
    sides: int
    bonus: int

    @staticmethod
    def of(text: str) -> "SpellDice":
        found = _DICE.fullmatch("".join(text.casefold().replace("−", "-").split()))
        dice = found and SpellDice(int(found[1] or 1), int(found[2]), int(found[3] or 0))
        if not dice or not (1 <= dice.pool <= MAX_SPELL_DICE and 2 <= dice.sides <= MAX_NUMBER):
            raise ValueError(
                msg("Write dice as 2d6 or 1t8+1, at most {most}.", most=f"{MAX_SPELL_DICE}d{MAX_NUMBER}")
            )
        return dice

    def __str__(self) -> str:
        return f"{self.pool}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


DiceText = Annotated[str, AfterValidator(lambda text: str(SpellDice.of(text)))]


class Spell(Part):
    """A spell's values, as they are declared or cast. `id` is that of the caster's `KnownSpell`."""

    id: str = ""
    name: Name
    tier: Annotated[Whole, Field(ge=1, le=MAX_TIER)] | None = None
    time: CastingTime | None = None
    effect: Annotated[str, Field(max_length=1000)] | None = None
    damage: DiceText | None = None
    healing: DiceText | None = None
    ignores_vern: bool | None = None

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
