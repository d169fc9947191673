"""Puts into words what blows and spells do to a sheet."""

from collections.abc import Iterator

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line, Modifier
from slagbord.messages import msg
from slagbord.vern.rules.effects import SecretModifier


class _Changed(Event):
    name: str
    before: int
    after: int
    privacy = "numbers"


class _Tallied(_Changed):
    def lines(self) -> list[Line]:
        return [self.line(self.wording(), tone="bad" if self.after < self.before else "good")]


class HpChanged(_Tallied):
    text = msg("{name}: HP {before} → {after}.")


class CourageChanged(_Tallied):
    text = msg("{name}: Pågangsmot {before} → {after}.")


class ArmourWorn(_Changed):
    text = msg("{name}: Vern {before} → {after}.")


class SpareArmourWorn(_Changed):
    item: str
    text = msg("{name}: Vern of the spare {item} {before} → {after}.")


class WeaponWorn(_Changed):
    item: str
    text = msg("{name}: Holdbarhet of {item} {before} → {after}.")

    def lines(self) -> Iterator[Line]:
        yield self.line(self.wording())
        if not self.after:
            yield self.line(msg("{item} breaks.", item=self.item), tone="bad")


class Fell(Event):
    topic = "fell"
    name: str
    text = msg("{name} is out.")
    tone = "bad"


class GotUp(Event):
    name: str
    text = msg("{name} is up again.")
    tone = "good"


class Exhausted(Event):
    name: str
    text = msg("{name} is Utmattet.")
    tone, privacy = "bad", "numbers"


class Refreshed(Event):
    name: str
    text = msg("{name} is no longer Utmattet.")
    privacy = "numbers"


class Shaken(Event):
    name: str
    text = msg("{name} is shaken: the next test has Ulempe.")
    privacy = "numbers"


class Steadied(Event):
    name: str
    text = msg("{name} is no longer shaken.")
    privacy = "numbers"


class WeaponEmptied(Event):
    name: str
    weapon: str
    text = msg("{weapon} is not loaded.")
    privacy = "own"


class SpareNeeded(Event):
    name: str
    weapon: str | None
    text = msg("The next weapon of {name} is {weapon}.")
    kind, privacy = "note", "own"

    def lines(self) -> list[Line]:
        return [
            self.line(self.wording() if self.weapon else msg("{name} has no weapon left.", name=self.name))
        ]


class EffectsFelt(Event):
    """The harm and the healing that effects bring as a round or an hour passes."""

    name: str
    harm: list[Modifier]
    healing: list[Modifier]
    kind = "outcome"

    def lines(self) -> Iterator[Line]:
        for what, causes in ((msg("Damage"), self.harm), (msg("Healing"), self.healing)):
            for each in causes:
                text = msg("{what} to {name}, from {cause}", what=what, name=self.name, cause=each.label)
                privacy = "secret" if isinstance(each, SecretModifier) else "numbers"
                yield self.line(text, value=each.value, privacy=privacy)
