"""Holds what a game says about its dialogs and result cards: `DIALOGS` in `slagbord.web.GAME.dialogs`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any

from slagbord.core.state.world import World
from slagbord.messages import Message, msg

_COMMON_PURPOSES = {
    "roll": msg("Any dice, such as 3d6+2."),
    "note": msg("Puts your words in the log."),
    "condition": msg("Marks a state, for a time or until it is removed."),
    "coins": msg("A negative amount pays."),
    "clock": msg("Says what time it is. No time passes."),
    "wait": msg("Conditions run out, and what happens each hour happens."),
    "new-session": msg("Begins a new part of the log."),
    "give-experience": msg("A counter. Your group decides what it is given for, and what it buys."),
    "remove": msg("Takes the sheet out of the campaign. Undo brings it back."),
    "start-fight": msg("Sets who fights, and begins round 1."),
    "join-fight": msg("Brings one more into the fight."),
    "leave-fight": msg("Takes one out of the fight."),
    "end-fight": msg("Wounds and conditions stay."),
    "define-monster": msg("A template to add monsters from."),
    "spawn": msg("One or more from a template."),
    "encounter": msg("Foes, places and loot, kept secret until it starts."),
    "start-encounter": msg("Brings in the foes, and begins the fight."),
    "template": msg("Monsters already in play do not change."),
    "damage": msg("Harm without a roll."),
    "heal": msg("Healing without a roll."),
    "give": msg("Something new, or from one to another."),
    "hand-over": msg("Gives a thing to someone else."),
    "take": msg("From a chest, or else from the party’s stash."),
    "stash": msg("Keeps it for the whole party."),
    "split-coins": msg("The same share to each. What is left over stays."),
    "chest": msg("Loot that is secret until you open it."),
    "open-chest": msg("Lets the players see it and take from it."),
    "loot": msg("Offers the party what their foes carried."),
    "discard": msg("From a chest, or else from the party’s stash."),
    "equip": msg("Changes what is in use."),
    "drop": msg("Lets go of something that is carried."),
}


@dataclass(frozen=True)
class DialogStyle:
    """Commands are named by their ids, and so are events."""

    purposes: Mapping[str, Message] = field(default_factory=dict)
    """What each command does, in a few words."""
    cost: Callable[[World[Any, Any], str, Mapping[str, Any], bool], Message | None] = lambda *_: None
    """Words what a command with these values costs one who is, or is not, in a fight."""
    further: tuple[str, ...] = ()
    """The fields of a roll that the game master often sets, most wanted first. The others are overrides."""
    asked_later: tuple[str, ...] = ()
    """The fields that a page asks for after the dice, and so never before."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """For a roll that is asked for by its kind, the field that holds the kind."""
    for_fighters: tuple[str, ...] = ()
    for_outsiders: tuple[str, ...] = ()
    """The commands that only those in a fight can give, and those that only the others can."""
    for_the_party: tuple[str, ...] = ("rest", "give-experience")
    """The commands that the whole party does, if they have no actor."""
    without_dice: tuple[str, ...] = ()
    """The commands whose dice say nothing to a reader."""
    harm: tuple[str, ...] = ()
    """The events that tell that someone was hit."""
    to_you: Mapping[str, Message] = field(default_factory=dict)
    """How an event reads to the one whose `{name}` it has."""

    def purpose(self, command_id: str) -> Message | None:
        return self.purposes.get(command_id) or _COMMON_PURPOSES.get(command_id)


@cache
def style_of(game_id: str) -> DialogStyle:
    found: DialogStyle = import_module(f"slagbord.web.{game_id}.dialogs").DIALOGS
    return found
