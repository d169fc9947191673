"""Puts spells into words."""

from collections.abc import Iterator
from typing import ClassVar

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line, Modifier, Privacy
from slagbord.messages import msg, verbatim
from slagbord.vern.narration.trials import modifier_lines


class _OfSpell(Event):
    name: str
    spell: str
    privacy: ClassVar[Privacy] = "own"


class SpellCast(_OfSpell):
    text = msg("{name} casts {spell}.")
    kind, privacy = "outcome", "open"


class SpellReleased(_OfSpell):
    text = msg("{name} releases {spell}.")
    kind, privacy = "outcome", "open"


class SpellQueued(_OfSpell):
    round: int
    text = msg("{spell} is pending, and lands in the Magi of round {round}.")


class SpellLost(_OfSpell):
    text = msg("{spell} is lost.")
    tone = "bad"


class SpellFaded(_OfSpell):
    text = msg("{spell} fades, because {name} is out.")


class SpellLeftPending(_OfSpell):
    text = msg("{spell} is still pending: {name} may release it.")
    kind = "note"


class SpellLanded(_OfSpell):
    place: str
    effect: str | None
    text = msg("{spell} lands: {place}")
    kind = "outcome"

    def lines(self) -> Iterator[Line]:
        if self.place:
            yield self.line(self.wording(), privacy="open")
        if self.effect:
            yield self.line(verbatim(self.effect))


class SpellStruck(Event):
    name: str
    damage: int
    effects: list[Modifier]
    text = msg("Damage to {name}")
    kind, privacy = "outcome", "numbers"

    def lines(self) -> list[Line]:
        total = self.line(self.wording(), value=self.damage, mask=self.wording())
        return [*modifier_lines(self.effects, total.owner or "target"), total]
