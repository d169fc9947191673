"""Words what happens to the spells of the library."""

from slagbord.core.actions.events import Event
from slagbord.messages import msg


class SpellUndefined(Event):
    kind, privacy = "note", "secret"
    text = msg("{spell} does nothing until a spell of that name is defined.")
    spell: str


class SpellLearnt(Event):
    privacy, text = "own", msg("{name} knows {spell}.")
    name: str
    spell: str
