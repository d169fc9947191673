"""The game master asks players for a roll. Each request is an open roll that has not reached its dice."""

from collections.abc import Iterable, Mapping
from typing import Any

from slagbord.campaign.play.attempts import OWN_DICE, AnyCommand, keep_open, question_key
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.records import INVITATION, OpenRoll, Step
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.redaction import hidden_from, names_any
from slagbord.core.actions.questions import Decision, Option, Progress
from slagbord.core.actions.report import Report
from slagbord.core.state.world import World
from slagbord.errors import AccessError, InputError
from slagbord.messages import msg


def ask_for_roll(campaign: Campaign, commands: Iterable[AnyCommand], *, request: str | None = None) -> None:
    """One command for each player who is asked. All of them are asked, or none."""

    def invite() -> Step:
        world = campaign.world()
        rolls = [_invite(campaign, campaign.admitted(command, world, None), world) for command in commands]
        if not rolls:
            raise InputError(msg("Nobody was asked. Choose who is to roll."), "actor")
        return rolls[0]

    campaign.once(None, request, invite)


def invited_command(
    campaign: Campaign,
    roll: OpenRoll,
    settings: Mapping[str, Any],
    world: World[Any, Any],
    player: str | None,
) -> AnyCommand:
    """What was asked for, with the player's own settings on top."""
    if not roll.is_invitation:
        raise InputError(msg("This roll has begun, and its settings stand. Answer its question."), "settings")
    for field in sorted(settings.keys() - set(roll.settable)):
        raise AccessError(msg("Only the game master can set that."), field)
    kind = campaign.commands()[roll.command]
    command = kind(**{**roll.input, **settings})
    # The game master's settings may name hidden characters. The player's may not.
    kind.model_construct(**{field: getattr(command, field) for field in settings}).checked_in(
        world, as_player=player is not None
    )
    return command.checked_in(world)


def _invite(campaign: Campaign, command: AnyCommand, world: World[Any, Any]) -> OpenRoll:
    actor, title = world.characters.get(command.actor_id or ""), command.headline(world)
    if actor is None or not actor.is_pc:
        raise InputError(msg("Only a player's character can be asked to roll. Choose one."), "actor")
    secrecy, hidden = command.secrecy(world), hidden_from(world)
    if secrecy == "secret" or names_any(title, hidden):
        raise InputError(msg("The player would learn of a secret. Make the roll yourself."), "hide")
    options = [Option(key="roll", label=msg("Roll"))]
    if secrecy != "blind":
        options.append(Option(key=OWN_DICE, label=msg("Use my own dice")))
    store = Store(campaign.database)
    roll = OpenRoll(
        key=question_key(store, campaign.now(), actor.id),
        actor=actor.id,
        actor_name=actor.name,
        by_pc=True,
        command=command.id,
        input=command.given(),
        settable=_settable(command),
        secrecy=secrecy,
        rulings=dict(world.rules.chosen),
        progress=Progress(ask=True),
        question=Decision(
            id=INVITATION, prompt=msg("The game master asks you to roll."), options=(*options,)
        ),
        report=Report(title=title),
    )
    return keep_open(store, roll)


def _settable(command: AnyCommand) -> tuple[str, ...]:
    """What the game master has set stands, and stays out of sight."""
    free = (command.player_fields or frozenset()) - command.model_fields_set
    return tuple(field for field in type(command).model_fields if field in free)
