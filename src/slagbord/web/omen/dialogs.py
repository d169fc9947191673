"""Words OMEN's dialogs and result cards."""

from collections.abc import Mapping
from typing import Any

from slagbord.core.state.clock import duration
from slagbord.messages import Message, counted, msg
from slagbord.omen.narration import health
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.tabletop.procedures.turns import cost_for
from slagbord.omen.tabletop.state.fight import COUNTER, cost_of
from slagbord.web.table.dialog_style import DialogStyle

_PURPOSES = {
    "check": msg("For whatever has no rule of its own."),
    "melee": msg("Strike someone within reach."),
    "ranged": msg("Shoot or throw at someone."),
    "craft": msg("Make an item from your materials."),
    "brew": msg("Make doses from your ingredients."),
    "repair": msg("Take Slitage off an item."),
    "stop-bleeding": msg("Treat someone who bleeds."),
    "mobility": msg("Get past a wall or a water."),
    "vigilance": msg("See or hear someone who hides."),
    "sense": msg("Feel what eyes and ears miss."),
    "information": msg("Find out what you know, or can learn."),
    "influence": msg("Bring someone round to your view."),
    "track": msg("Follow a trail."),
    "lockpick": msg("Open a lock, or make a trap safe."),
    "fall": msg("Rolls the harm from a height."),
    "wear": msg("Shows whether an item takes Slitage."),
    "rest": msg("Time passes, and those who sleep recover."),
    "dose": msg("Uses up one dose."),
    "scene": msg("Light, ground and weather count in the checks."),
    "wait": msg("Work, doses and bleeding go on meanwhile."),
    "sail": msg("Time passes, and the ship makes way."),
    "new-session": msg("Gives back what is used once a Spelmöte."),
    "gm-points": msg("Taken on Vaksamhet and Förnimma. Players do not see the count."),
    "lock": msg("For the players to pick."),
    "sneak": msg("Others may then try to notice."),
    "reorder": msg("Gives a fighter another place."),
    "next-turn": msg("Hands the turn on."),
    "defend": msg("Makes you harder to hit."),
    "manoeuvre": msg("A bonus on your next blow."),
    "aim": msg("A bonus on your next shot."),
    "load": msg("Makes a weapon ready to shoot."),
    "move": msg("Go into a Närstrid, or out of one."),
}


def _cost(world: OmenWorld, command_id: str, values: Mapping[str, Any], fighting: bool) -> Message | None:
    tables = world.rules.tables
    if not fighting:
        minutes = tables.checks[command_id].minutes if command_id in tables.checks else 0
        return msg("Takes {time}", time=duration(minutes)) if minutes else None
    action = {
        "melee": "attack",
        "ranged": "throw" if values.get("thrown") else "shoot",
        "move": "withdraw" if values.get("withdraw") else "move",
        "defend": values.get("defence"),
    }.get(command_id, command_id)
    if action not in tables.fight_actions:
        return None
    actor = world.characters.get(values.get("actor", ""))
    points = sum(
        cost_for(world, actor, each) if actor else cost_of(world, each)
        for each in (action, *[COUNTER] * bool(values.get("counter")))
    )
    return counted("Costs {count} Handlingspoäng", "Costs {count} Handlingspoäng", points)


DIALOGS = DialogStyle(
    purposes=_PURPOSES,
    cost=_cost,
    further=(
        "difficulty",
        "advantage",
        "resistance",
        "risky",
        "distance",
        "alertness",
        "height",
        "ground",
        "toward_speaker",
        "toward_words",
        "activity",
    ),
    asked_later=("keep", "complication"),
    kinds={"check": "attribute"},
    for_fighters=("leave-fight", "reorder", "defend", "manoeuvre", "aim", "move"),
    for_outsiders=("join-fight",),
    without_dice=("start-fight", "start-encounter"),
    harm=(health.HarmChanged.id,),
    to_you={
        health.HarmChanged.id: msg("You: {what} {change}, now {now}."),
        health.ThresholdPassed.id: msg("You are now {condition}."),
        health.ConditionGained.id: msg("You are now {condition}."),
        health.ConditionLost.id: msg("You are no longer {condition}."),
    },
)
