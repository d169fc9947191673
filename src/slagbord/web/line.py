"""Lays out the picture of the line, and words how far apart two characters are."""

from collections.abc import Iterable
from math import ceil, floor
from typing import NamedTuple

from slagbord.campaign.seats.views import Card
from slagbord.core.combat.positions import MAX_POSITION, tidy
from slagbord.messages import Message, msg

_TICKS = (5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000)
_MOST_TICKS = 6


class Scale(NamedTuple):
    """The part of the line that is drawn. A token that is moved lands on a multiple of `step`."""

    start: int
    end: int
    tick: int
    step: int


def scale_for(points: Iterable[float]) -> Scale:
    """Choose round ends that leave room to move past the outermost."""
    low, *_, high = sorted([*points] * 2)
    tick = next(each for each in _TICKS if high - low <= each * _MOST_TICKS)
    room = max(tick, (4 * tick - (high - low)) / 2)
    start, end = floor((low - room) / tick + 0.5) * tick, ceil((high + room) / tick - 0.5) * tick
    return Scale(max(start, -MAX_POSITION), min(end, MAX_POSITION), tick, max(1, tick // 10))


def apart(card: Card, other: Card | None) -> float | None:
    return tidy(abs(card.spot.at - other.spot.at)) if card.spot and other and other.spot else None


def nearest_first(cards: Iterable[Card], actor: Card | None) -> list[Card]:
    """Those without a position keep their order, and come first, as nothing keeps them out of reach."""
    return sorted(cards, key=lambda card: apart(card, actor) or 0)


def distance_from(card: Card, actor: Card | None) -> Message | None:
    length = apart(card, actor)
    if length is None or card.spot is None or card == actor:
        return None
    if actor and actor.spot and card.id in actor.spot.near:
        return msg("In reach")
    return msg("{length} {unit} away", length=length, unit=card.spot.unit)
