"""What a game offers a player who makes or changes a character. It is `builder` in `tabletop.builder`.

It holds no rule of creation: any score within the sheet's limits and any number of things may be chosen.
"""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from slagbord.core.effects.model import EffectSource
from slagbord.core.effects.vocabulary import EffectTables
from slagbord.core.effects.wording import effect_text
from slagbord.messages import Message


class Score(NamedTuple):
    """A number on the sheet, at a dotted `path`. `about` says what it does."""

    path: str
    title: Message
    about: Message | None
    lowest: int
    highest: int


class Ware(NamedTuple):
    """Something that can be picked. `written` is what a sheet file would have for it."""

    title: Message
    about: Message | None
    written: Any
    strength: int = 0
    """Of those that are picked together the strongest comes first, and so is the one in hand."""


class Shelf(NamedTuple):
    """The wares for one `key` of the sheet, by id."""

    key: str
    title: Message
    wares: Mapping[str, Ware]
    single: bool = False
    """The sheet holds only one."""
    example: str | None = None
    """With one, a player may also write what is not on the shelf."""

    @property
    def offers(self) -> bool:
        return bool(self.wares or self.example)


class Step(NamedTuple):
    """One screen. `about` also says what the rules leave to the group."""

    title: Message
    about: Message
    scores: Sequence[Score] = ()
    shelves: Sequence[Shelf] = ()


class ReadyMade(NamedTuple):
    """A character to start from: its scores by path, and the ids of its wares by shelf."""

    title: Message
    about: Message
    scores: Mapping[str, int]
    wares: Mapping[str, Sequence[str]]


class CommonRoll(NamedTuple):
    """A command and its fields. It succeeds where the first measure of its odds is among `successes`."""

    title: Message
    command: str
    values: Mapping[str, Any]
    successes: Container[Hashable] = (True,)
    harm: str | None = None
    """The measure whose mean is shown beside the chance."""


@dataclass(frozen=True)
class Builder:
    steps: Sequence[Step]
    ready_made: Sequence[ReadyMade]
    rolls: Callable[[Any], Sequence[CommonRoll]]
    """Gives the rolls to show for a character."""
    about_rolls: Message | None
    """What they are rolled against."""

    @property
    def scores(self) -> dict[str, Score]:
        return {score.path: score for step in self.steps for score in step.scores}

    @property
    def shelves(self) -> dict[str, Shelf]:
        return {shelf.key: shelf for step in self.steps for shelf in step.shelves}


NAME_ONLY = Builder((), (), lambda character: (), None)
"""For a game that describes no builder."""


def what_it_does(row: EffectSource, tables: EffectTables) -> tuple[Message, ...]:
    """Give a row's own text, or else its effects in words."""
    return (row.text,) if row.text else tuple(effect_text(each, tables) for each in row.effects)


def in_a_line(*parts: Message | None) -> Message | None:
    """Join the parts that are given, with dots between them."""
    args = tuple((f"_{place}", part) for place, part in enumerate(parts) if part)
    return Message(" · ".join(f"{{{name}}}" for name, _ in args), args) if args else None
