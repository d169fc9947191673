"""Finds what a command still lacks, and who is to supply it."""

from collections.abc import Collection, Mapping
from typing import Any

from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.storage.records import UNKNOWN, OpenRoll
from slagbord.core.actions.questions import Decision
from slagbord.core.state.documents import Settings
from slagbord.core.state.unknowns import BLANK, DIFFICULTY, Missing, Unknown
from slagbord.core.state.world import World
from slagbord.messages import sentences


def filled_in(command: AnyCommand, world: World[Any, Any], values: Mapping[str, Any]) -> AnyCommand:
    """Copy a command with more of its fields set."""
    return type(command)(**{**command.given(), **values}).checked_in(world)


def with_standing_difficulty(command: AnyCommand, world: World[Any, Any]) -> AnyCommand:
    standing = world.get(Settings).standing_difficulty
    if standing is None or DIFFICULTY not in type(command).model_fields:
        return command
    offered = (
        option.key for each in command.unknowns(world) if each.field == DIFFICULTY for option in each.options
    )
    return filled_in(command, world, {DIFFICULTY: standing}) if standing in offered else command


def without_own_difficulty(command: AnyCommand, world: World[Any, Any]) -> AnyCommand:
    """Leave out a difficulty that a player may give, so that the rest can be checked as usual."""
    if DIFFICULTY not in command.model_fields_set or not world.get(Settings).players_set_difficulty:
        return command
    rest = {field: value for field, value in command.given().items() if field != DIFFICULTY}
    bare = type(command)(**rest).checked_in(world)
    return bare if any(each.field == DIFFICULTY for each in bare.unknowns(world)) else command


def still_unknown(command: AnyCommand, world: World[Any, Any], settled: Collection[str]) -> list[Unknown]:
    def is_settled(unknown: Unknown) -> bool:
        if unknown.field is None:
            return consent_key(unknown) in settled
        return unknown.field in settled and any(option.key == BLANK for option in unknown.options)

    theirs = world.get(Settings).players_set_difficulty
    return [
        each._replace(teller="actor") if theirs and each.field == DIFFICULTY else each
        for each in command.unknowns(world)
        if not is_settled(each)
    ]


def demand_own(unknowns: list[Unknown], player: str | None) -> None:
    """Refuse the command while whoever gave it can tell more. The game master can tell everything."""
    for unknown in unknowns:
        if unknown.field and (player is None or unknown.teller == "actor"):
            raise Missing(unknown)


def consent_key(unknown: Unknown) -> str:
    return f"allowed: {unknown.prompt}"


def question_for_master(unknowns: list[Unknown]) -> tuple[Decision, str, list[str]]:
    """Make one question of a field and of all that needs a yes. Also give that field, and those yeses."""
    warnings = [each for each in unknowns if each.field is None]
    first = next((each for each in unknowns if each.field), unknowns[0])
    prompt = sentences(each.prompt for each in (*warnings, *([first] if first.field else ())))
    question = Decision(id=UNKNOWN, prompt=prompt, options=first.options, decider="game-master")
    return question, first.field or "", [consent_key(each) for each in warnings]


def is_same_action(roll: OpenRoll, command: AnyCommand) -> bool:
    """Tell whether a command agrees with an open roll in every field that both have."""
    return all(roll.input.get(field, value) == value for field, value in command.given().items())


def changes_mind(roll: OpenRoll, command: AnyCommand, player: str | None) -> bool:
    """Tell whether a command replaces an open roll. Until a die has fallen, whoever began it may do so."""
    if roll.invited or any(roll.progress.dice.values()) or player not in (None, roll.player):
        return False
    given = command.given()
    filled_in_since = {DIFFICULTY, *roll.settled} - given.keys()
    return given != {field: value for field, value in roll.input.items() if field not in filled_in_since}
