"""Words what can happen in Brawl."""

from slagbord.core.actions.events import Event
from slagbord.messages import msg


class Hit(Event):
    kind, text = "verdict", msg("A hit for {damage}")
    damage: int


class Missed(Event):
    kind, text = "verdict", msg("Miss")


class Hurt(Event):
    privacy, text = "numbers", msg("{name} has {grit} Grit left.")
    name: str
    grit: int
