"""Words what happens to a character's gear."""

from slagbord.core.actions.events import Event
from slagbord.messages import msg


class _ItemEvent(Event):
    privacy = "own"
    name: str
    item: str


class ItemGained(_ItemEvent):
    text = msg("{name} gets {item}.")


class ItemLost(_ItemEvent):
    text = msg("{name} no longer has {item}.")


class WeaponHeld(_ItemEvent):
    text = msg("{name} holds {item}.")


class WeaponCarried(_ItemEvent):
    """It is broken, or there is no hand free for it."""

    text = msg("{name} carries {item}, but cannot use it now.")


class WeaponDropped(_ItemEvent):
    text = msg("{item} is on the ground.")


class WeaponLoaded(_ItemEvent):
    text = msg("{item} is loaded.")


class ArmourPutOn(_ItemEvent):
    text = msg("{name} wears {item}.")


class ArmourCarried(_ItemEvent):
    text = msg("{name} carries {item}, and does not wear it.")
