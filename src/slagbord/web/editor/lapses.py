"""Lets rounds and hours pass in a row's example, for the effects that no roll shows."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from slagbord.campaign.commands.common import commands_of
from slagbord.core.combat.rehearsal import SilentRun
from slagbord.core.effects.model import HOUR, TURN_START, EffectSource
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.probes import Rehearsal
from slagbord.messages import Message, msg
from slagbord.text.language import say
from slagbord.web.editor.offers import Editing

_ROUNDS = _HOURS = 3
_WOUNDS = 5


class Lapse(NamedTuple):
    about: Message
    bearer: str
    wounds: int
    """What it has taken beforehand, so that healing shows."""
    pass_round: Callable[..., Mapping[Message, int]] | None
    """None where hours pass instead."""


def lapses_of(row: object, editing: Editing, bearer: str) -> Iterator[Lapse]:
    effects = row.effects if isinstance(row, EffectSource) else ()
    for moment, about, pass_round in (
        (TURN_START, msg("After three rounds"), editing.pass_round),
        (HOUR, msg("After three hours, from half past"), None),
    ):
        acting = [each for each in effects if each.on == moment]
        if acting and (pass_round or moment == HOUR):
            wounds = _WOUNDS if any(each.healing for each in acting) else 0
            hurt = msg("{time}, with {count} damage to begin with", time=about, count=wounds)
            yield Lapse(hurt if wounds else about, bearer, wounds, pass_round)


def figures_after(lapse: Lapse, game: Game[Any], scene: Rehearsal) -> dict[str, str]:
    """Let the time pass, and give the bearer's health and conditions."""
    world, sums = scene.world, Counter[Message]()
    commands, bearer = commands_of(game, world.rules), world.find(lapse.bearer)

    def do(command: str, **fields: object) -> None:
        known = commands[command].model_fields
        scene.do(validated(commands[command], {key: each for key, each in fields.items() if key in known}))

    if lapse.wounds:
        do("damage", actor=bearer.id, amount=lapse.wounds)
    if lapse.pass_round:
        for _ in range(_ROUNDS):
            sums.update(lapse.pass_round(world, SilentRun(), bearer))
    else:
        do("clock", time="12:30")
        do("wait", hours=_HOURS, through=True)
    figures = {say(each.label): str(each.value) for each in game.views.glance(world, bearer, True).meters[:1]}
    figures |= {say(msg("{what} in all", what=label)): str(value) for label, value in sums.items()}
    return figures | ({say(msg("Conditions")): ", ".join(bearer.conditions)} if bearer.conditions else {})
