"""Words what is defined in the library, and what is brought from it into play."""

from slagbord.core.actions.events import Event
from slagbord.messages import msg


class Defined(Event):
    text = msg("{name} is defined.")
    name: str


class Redefined(Event):
    text = msg("{name} is defined anew, in the place of the old one.")
    name: str


class SpellUndefined(Event):
    kind, privacy = "note", "secret"
    text = msg("{spell} does nothing until a spell of that name is defined.")
    spell: str


class Spawned(Event):
    text = msg("{name} is in the campaign.")
    name: str


class HiddenRenamed(Event):
    privacy, text = "secret", msg("The hidden {before} is now called {after}.")
    before: str
    after: str


class SpellLearnt(Event):
    privacy, text = "own", msg("{name} knows {spell}.")
    name: str
    spell: str
