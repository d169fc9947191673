"""Lets the lab play a game's own commands, so that the table and the lab have one fight procedure.

A command takes a world and its dice, changes the world and emits events. The lab builds a small world from
the states of an actor and a target, plays the command once for each kind of outcome, and reads them back.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar, cast

from slagbord.core.actions.events import Event
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.state.documents import Part, Singleton
from slagbord.core.state.stored import Stored
from slagbord.core.state.world import C, Shapes, World
from slagbord.messages import verbatim

P = TypeVar("P", bound=Part)
_FIXED = frozenset({type(None), bool, int, float, str})
_NOT_BEGUN = Progress.model_construct()
_NOTHING_STORED = Stored({})


class SilentRun(Run):
    """A run that has no dice, takes every default and words nothing."""

    def __init__(self) -> None:
        super().__init__(verbatim(""), _NOT_BEGUN, None)

    def emit(self, *events: Event) -> None:
        pass


def copied(part: P, **changes: Any) -> P:
    """Copy a part with all that it holds. It is several times as quick as validating it or `deepcopy`."""
    state = part.__getstate__()
    fields = state["__dict__"] = part.__dict__.copy()
    for key, value in fields.items():
        if type(value) not in _FIXED and key not in changes:
            fields[key] = _own(value)
    fields.update(changes)
    state["__pydantic_fields_set__"] = part.__pydantic_fields_set__.copy()
    (twin := object.__new__(type(part))).__setstate__(state)
    return twin


def _own(value: object) -> object:
    if type(value) is list:
        return [*map(_own, value)] if value else []
    if type(value) is dict:
        return {key: _own(each) for key, each in value.items()} if value else {}
    return copied(value) if isinstance(value, Part) else value


def made(kind: type[P], **values: Any) -> P:
    """Make a part of values that are known to be valid. Building its validator takes longer than a duel."""
    return cast(P, copied(_defaults(kind), **values))


@cache
def _defaults(kind: type[Part]) -> Part:
    return kind.model_construct()


def small_world(
    rules: Rules[T], shapes: Shapes[C], characters: Iterable[C], *documents: Singleton
) -> World[T, C]:
    """Make a world that is never saved. The characters need ids, and are changed in place."""
    world = World(rules, shapes, _NOTHING_STORED)
    world.characters = {each.id: each for each in characters}
    for document in documents:
        world.put(document)
    return world
