"""Words Vern's dialogs and result cards."""

from collections.abc import Mapping
from typing import Any

from slagbord.messages import Message, msg
from slagbord.vern.narration import harm
from slagbord.web.table.dialog_style import DialogStyle

_PURPOSES = {
    "test": msg("Reach the difficulty (VG) to succeed."),
    "courage": msg("Keep your nerve."),
    "attack": msg("The target’s Vern takes off some of the damage."),
    "cast": msg("A test of Resonans. A higher Trinn is harder."),
    "release": msg("Lets a spell that was cast earlier land."),
    "initiative": msg("Decides which side starts the round."),
    "declare": msg("Say what you do this round."),
    "pass": msg("For a deed that needs no dice."),
    "reload": msg("Makes a weapon ready to shoot."),
    "pick-up": msg("Takes back a weapon from the ground."),
    "use-up": msg("Takes it off the sheet."),
    "rest": msg("Restores HP and Pågangsmot."),
    "repair": msg("Takes Slitasje off a weapon or armour."),
    "define-spell": msg("Characters can then learn it."),
    "learn": msg("Puts a spell on the sheet."),
}


def _cost(_world: object, command_id: str, _values: Mapping[str, Any], fighting: bool) -> Message | None:
    takes_the_action = fighting and command_id in ("attack", "cast", "reload", "pick-up", "pass")
    return msg("Your action this round") if takes_the_action else None


DIALOGS = DialogStyle(
    purposes=_PURPOSES,
    cost=_cost,
    further=("difficulty", "disadvantage", "modifier", "unaware", "cost", "winner"),
    kinds={"test": "kind"},
    for_fighters=("leave-fight", "pass"),
    for_outsiders=("join-fight",),
    harm=(harm.HpChanged.id,),
    to_you={
        harm.HpChanged.id: msg("Your HP: {before} → {after}."),
        harm.CourageChanged.id: msg("Your Pågangsmot: {before} → {after}."),
        harm.ArmourWorn.id: msg("Your Vern: {before} → {after}."),
        harm.Fell.id: msg("You are out."),
        harm.GotUp.id: msg("You are up again."),
        harm.Exhausted.id: msg("You are Utmattet."),
        harm.Shaken.id: msg("You are shaken: your next test has Ulempe."),
    },
)
