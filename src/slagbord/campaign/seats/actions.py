"""Lets a seat give commands, ask for rolls, and answer questions by the keys that its view gave it.

`blank` is given by pages. It holds the fields that were left blank on purpose, and all else is asked for.
"""

from collections.abc import Iterable, Mapping, Sequence
from secrets import token_hex
from typing import Any

from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.records import Course, OpenRoll, Step
from slagbord.campaign.visibility.seen import key_for
from slagbord.campaign.visibility.sight import Sight
from slagbord.core.actions.questions import DiceRequest, Progress
from slagbord.dice.live import Given
from slagbord.errors import AccessError, InputError, RuleError
from slagbord.messages import msg


def play_at_table(
    campaign: Campaign,
    command: AnyCommand,
    player: str | None = None,
    *,
    physical: bool = False,
    blank: Sequence[str] = (),
    request: str | None = None,
) -> Step:
    """Play a command as pages do: ask for what it lacks, and go on with the same action if that is open."""
    progress = Progress(ask=True, physical=physical, seated=())
    course = Course(player=player, progress=progress, settled=_fields(blank), holds_back=True)
    return campaign.once(player, request, lambda: campaign.referee.start(command, course, campaign.random))


def play_together(campaign: Campaign, commands: Sequence[AnyCommand], *, request: str | None = None) -> Step:
    """Play, as the game master, one command that rolls no dice for each of some characters."""
    return campaign.once(None, request, lambda: campaign.referee.start_together(commands, campaign.random))


def ask_for_roll(
    campaign: Campaign,
    commands: Iterable[AnyCommand],
    *,
    blank: Sequence[str] | None = None,
    request: str | None = None,
) -> None:
    """Ask players for a roll, with one command for each. All of them are asked, or none."""

    asked = list(commands)

    def invite() -> Step:
        settled = None if blank is None else _fields(blank)
        # The tokens of a group begin alike, so that its results can be shown together.
        group = token_hex(8) if len(asked) > 1 else ""
        rolls = [
            campaign.referee.invite(command, settled, group and f"{group}.{place}")
            for place, command in enumerate(asked)
        ]
        if not rolls:
            raise InputError(msg("Nobody was asked. Choose who is to roll."), "actor")
        return rolls[0]

    campaign.once(None, request, invite)


def answer_seen(
    campaign: Campaign,
    key: str,
    *,
    choice: str | None = None,
    dice: Iterable[Given] = (),
    settings: Mapping[str, Any] | None = None,
    blank: Sequence[str] | None = None,
    player: str | None = None,
    request: str | None = None,
) -> Step:
    """Answer a question. Without a choice the default is taken, and without dice they are rolled."""

    def answer() -> Step:
        roll, given = roll_at(campaign, key, player), list(dice)
        # Dice beyond those asked for would become someone else's.
        if isinstance(roll.question, DiceRequest):
            roll.question.checked(given)
        elif given:
            raise InputError(msg("This roll waits for a choice, not for dice. Choose an option."), "dice")
        settled = None if blank is None else _fields(blank)
        return campaign.referee.answer(roll, choice, given, campaign.random, player, settings, settled)

    return campaign.once(player, request, answer)


def cancel_seen(campaign: Campaign, key: str, *, request: str | None = None) -> Step:
    """Cancel an open roll, as only the game master may."""
    return campaign.once(None, request, lambda: campaign.cancel(roll_at(campaign, key, None).number))


def roll_at(campaign: Campaign, key: str, player: str | None) -> OpenRoll:
    for roll in campaign.open_rolls():
        if key_for(roll, player) == key and Sight(player).knows_of(roll):
            if player in (None, roll.waits_for):
                return roll
            raise AccessError(msg("That question is not yours to answer."))
    raise RuleError(msg("That question has already been answered."))


def _fields(blank: Sequence[str]) -> tuple[str, ...]:
    """Keep only what can be a field's name, as the same list also holds what the game master allows."""
    return tuple(each for each in blank if each.isidentifier())
