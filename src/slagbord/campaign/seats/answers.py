"""A seat answers a question by the key that its view gave it."""

from collections.abc import Iterable, Mapping
from typing import Any

from slagbord.campaign.seats.invitations import invited_command
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.records import OpenRoll, Step
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.seen import key_for
from slagbord.core.actions.questions import DiceRequest
from slagbord.dice.live import Given
from slagbord.errors import AccessError, InputError, RuleError
from slagbord.messages import msg


def answer_seen(
    campaign: Campaign,
    key: str,
    *,
    choice: str | None = None,
    dice: Iterable[Given] = (),
    settings: Mapping[str, Any] | None = None,
    player: str | None = None,
    request: str | None = None,
) -> Step:
    """Without a choice the default is taken, and without dice they are rolled."""

    def answer() -> Step:
        roll, given = roll_at(campaign, key, player), list(dice)
        # Dice beyond those asked for would become the game master's.
        if isinstance(roll.question, DiceRequest):
            roll.question.checked(given)
        elif given:
            raise InputError(msg("This roll waits for a choice, not for dice. Choose an option."), "dice")
        if settings:
            command = invited_command(campaign, roll, settings, campaign.world(player), player)
            Store(campaign.database).keep_open(roll.model_copy(update={"input": command.given()}))
        return campaign.answer(roll.number, choice=choice, dice=given, player=player)

    return campaign.once(player, request, answer)


def cancel_seen(campaign: Campaign, key: str, *, request: str | None = None) -> Step:
    """For the game master."""
    return campaign.once(None, request, lambda: campaign.cancel(roll_at(campaign, key, None).number))


def roll_at(campaign: Campaign, key: str, player: str | None) -> OpenRoll:
    for roll in campaign.open_rolls():
        if key_for(roll, player) == key and (player is None or roll.secrecy != "secret"):
            if player is None or (roll.actor == player and roll.for_actor):
                return roll
            raise AccessError(msg("That question is not yours to answer."))
    raise RuleError(msg("That question has already been answered."))
