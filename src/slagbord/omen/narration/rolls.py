"""Tells how a roll went: its numbers, its choices, its verdict and its effects."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line, Modifier, Privacy, sum_lines
from slagbord.dice.distribution import Distribution
from slagbord.messages import Message, msg
from slagbord.omen.rules.outcomes import Effects, Verdict, effect_row, measure
from slagbord.omen.rules.roll import CheckRoll, Terms
from slagbord.omen.rules.tables import Band, OmenTables

Blank: TypeAlias = Literal["target", "listener", "lock", "patient", "material"]

# A report shows these by its dice and by the wording of its result.
_TOLD_ALREADY = frozenset({"damage_dice", "counter_dice", "counts_as"})
_INSTEAD: dict[Blank, Message] = {
    "target": msg("No target was named, so the game master deals out any harm."),
    "listener": msg("No listener was named, so the game master says what comes of it."),
    "lock": msg("No lock was named, so the game master says what comes of it."),
    "patient": msg("There is no bleeding to stop, so nothing changes."),
    "material": msg("No material was named, so the stock stays as it is."),
}


@dataclass
class Reach:
    """Says whom a roll's effects befall and which have nothing to act on, so that no more is claimed."""

    victims: dict[str, str] = field(default_factory=dict)
    """For each effect that is harm, the id of the one whose numbers it shows."""
    blank: Blank | None = None
    """What the printed result speaks of, though the roll has none."""
    unapplied: set[str] = field(default_factory=set)


class Remarked(Event):
    kind = "note"
    notes: Sequence[Message]

    def lines(self) -> Iterable[Line]:
        return [self.line(note, privacy="numbers") for note in self.notes]


class NumbersSummed(Event):
    terms: Terms

    def lines(self) -> Iterable[Line]:
        return [
            *self._sum(self.terms.value, msg("Värde")),
            *self._sum(self.terms.resistance, msg("Motstånd"), "opposition"),
            *(Line(kind="note", text=note) for note in self.terms.notes),
            *(Line(kind="note", text=note, privacy="opposition") for note in self.terms.target_notes),
            *(Line(kind="note", text=note, privacy="secret") for note in self.terms.secret_notes),
        ]

    def _sum(self, modifiers: list[Modifier], total: Message, privacy: Privacy | None = None) -> list[Line]:
        """Sum what players may know. Secret numbers follow, with the whole sum, for the game master alone."""
        known = self.terms.known(modifiers)
        lines = sum_lines(known, total, privacy)
        if len(known) < len(modifiers):
            secret = [each for each in modifiers if all(each is not other for other in known)]
            lines += [
                Line(kind="modifier", text=label, value=value, privacy="secret") for label, value in secret
            ]
            whole = sum(each.value for each in modifiers)
            lines.append(Line(kind="total", text=total, value=whole, privacy="secret"))
        return lines


class ResultDecreed(Event):
    kind = "choice"
    text = msg("The game master sets the result, whatever the dice show.")


class DiceKept(Event):
    kind = "choice"
    kept: Message

    def wording(self) -> Message:
        return self.kept


class Rerolled(Event):
    kind = "choice"
    text = msg("Noggrann: the dice are rolled again.")


class ComplicationTaken(Event):
    kind = "choice"
    text = msg("Komplikation: +{bonus}.")
    bonus: int


class OutcomeLowered(Event):
    kind = "choice"
    privacy = "opposition"
    outcome: int
    limit: int

    def lines(self) -> Iterable[Line]:
        text = (
            msg("The Utfall is lowered from {outcome} to {limit}.", outcome=self.outcome, limit=self.limit)
            if self.limit < self.outcome
            else msg("The Utfall is not above {limit}, so it stands.", limit=self.limit)
        )
        return [self.line(text, mask=msg("The Utfall is held to at most {limit}.", limit=self.limit))]


class CheckJudged(Event):
    outcome: int
    band: Band
    mishap: bool

    def lines(self) -> Iterator[Line]:
        total = msg("Utfall")
        yield self.line(total, kind="total", value=self.outcome, privacy="opposition", mask=total)
        yield self.line(self.band.title, kind="verdict", tone=self.band.tone)
        if self.mishap:
            yield self.line(msg("Olycka!"), kind="outcome", tone="bad")


class ResultReached(Event):
    kind = "outcome"
    roll: CheckRoll
    verdict: Verdict
    effects: Effects
    blank: Blank | None

    def wording(self) -> Message:
        if self.effects.get("ally_hit"):
            return msg("The shot goes astray, and the target is untouched.")
        if self.effects.get("broken_off") and self.roll.row.id == "lockpick":
            return msg("The try is broken off before it is done. It can be made again.")
        if self.blank:
            return _INSTEAD[self.blank]
        counts_as = self.effects.get("counts_as", self.verdict.degree)
        return next(result.text for degree, result in self.roll.row.results.items() if degree == counts_as)


class SideRollJudged(Event):
    kind = "verdict"
    label: Message
    amount: int

    def lines(self) -> Iterable[Line]:
        text = msg("{label}: {value}", label=self.label, value=self.amount)
        return [self.line(text, tone="bad" if self.amount else "good")]


class EffectsRolled(Event):
    """One line for each effect that amounts to something. Harm beside its dice would show the armour."""

    kind = "outcome"
    tables: OmenTables
    effects: Effects
    hidden: frozenset[str]
    victims: Mapping[str, str]

    def lines(self) -> Iterator[Line]:
        for name, value in self.effects.items():
            if not value or name in _TOLD_ALREADY:
                continue
            worded = measure(self.tables, name, Distribution({value: 1}))
            text = worded.label
            if value is not True:
                text = msg("{label}: {value}", label=text, value=worded.name_of(value))
            if name in self.hidden or effect_row(self.tables, name).hidden:
                yield self.line(text, privacy="secret")
            elif name in self.victims:
                yield self.line(text, privacy="numbers", owner=self.victims[name])
            else:
                yield self.line(text)
