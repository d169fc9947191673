"""An action in a campaign. It reads and changes a working copy of the world, and tells what it did."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Generic, Self, cast

from pydantic import Field

from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.rules.rulings import T
from slagbord.core.state.world import C, World
from slagbord.errors import AccessError, InputError, RuleError
from slagbord.messages import Message, msg

Actor = Annotated[str, Ask(msg("Who acts"), character=True)]
"""Name the field `actor`: it decides which player may give the command and answer its questions."""

_SECRECY = {
    "open": msg("Nothing"),
    "difficulty": msg("The difficulty"),
    "blind": msg("The dice and the result"),
    "dummy": msg("That it is only for show"),
    "secret": msg("That it happens"),
}


class Command(Inputs, Generic[T, C]):
    """`play` may be stopped by a question and run again from its start, on a fresh copy of the world.

    A line or title that has a hidden character's name as an argument is kept from the players. So are the
    modifiers and notes of a roll that an NPC makes.
    """

    player_fields: ClassVar[frozenset[str] | None] = None
    """The fields, beside `actor`, that a player may set. None keeps the command for the game master."""
    certain: ClassVar[bool] = False
    """True where it rolls no dice, so that its preview tells just what will happen."""
    changes_tables: ClassVar[bool] = False
    """True if it must wait for the open rolls, which are played again from their start."""

    hide: Annotated[str | None, Ask(msg("Hide from the players"), options=_SECRECY, rare=True)] = None
    override: Annotated[
        str | None,
        Ask(msg("Override the rules, with this note"), rare=True),
        Field(min_length=1, max_length=500),
    ] = None

    @abstractmethod
    def play(self, world: World[T, C], run: Run) -> None:
        """Is handed checked inputs: choices and characters are ids."""

    def preview(self, world: World[T, C]) -> tuple[list[Line], list[Measure]]:
        """What would happen: the explained modifiers and exact odds. The world is thrown away afterwards."""
        raise InputError(msg("This action has no odds to show. Leave out the request for them."), "odds")

    def require(self, holds: object, refusal: Message, field: str | None = None) -> None:
        """A rule of play that the game master can override."""
        if not holds and self.override is None:
            raise RuleError(refusal, field)

    def headline(self, world: World[T, C]) -> Message:
        title = self.heading(world.rules).title
        actor, target = (
            world.characters.get(getattr(self, name, None) or "") for name in ("actor", "target")
        )
        if actor and target:
            return msg("{actor}: {action} → {target}", actor=actor.name, action=title, target=target.name)
        if one := actor or target:
            return msg("{actor}: {action}", actor=one.name, action=title)
        return title

    def secrecy(self, world: World[T, C]) -> Secrecy:
        """Unless the game master says otherwise, the numbers of NPCs are hidden. A dummy plays as blind."""
        if self.hide:
            return "blind" if self.hide == "dummy" else cast(Secrecy, self.hide)
        return "open" if all(each.is_pc for each in self.involved(world)) else "difficulty"

    def involved(self, world: World[T, C]) -> Iterator[C]:
        for value in self._references(world).values():
            yield from (world.characters[key] for key in ((value,) if isinstance(value, str) else value))

    @property
    def actor_id(self) -> str | None:
        return getattr(self, "actor", None)

    def checked_in(self, world: World[T, C], *, as_player: bool = False) -> Self:
        ids: dict[str, object] = {}
        for field, value in self._references(world).items():
            names = (value,) if isinstance(value, str) else value
            found = tuple(dict.fromkeys(world.find(name, field, as_player=as_player).id for name in names))
            ids[field] = found[0] if isinstance(value, str) else found
        return self.checked(world.rules).model_copy(update=ids)

    def only_saves_notes(self, player: str | None) -> bool:
        """True keeps its entry out of the log, and out of the way of undo."""
        return False

    def admit_player(self, character_id: str) -> None:
        """Refuse what only the game master, or another player, may do."""
        if self.player_fields is None:
            raise AccessError(msg("Only the game master can do that."))
        if self.actor_id != character_id:
            raise AccessError(msg("You can act only for your own character."), "actor")
        for field in sorted(self.model_fields_set - self.player_fields - {"actor"}):
            raise AccessError(msg("Only the game master can set that."), field)

    def _references(self, world: World[T, C]) -> dict[str, Any]:
        values = {
            name: getattr(self, name) for name in type(self).model_fields if name in self.model_fields_set
        }
        return {
            name: value
            for name, value in values.items()
            if isinstance(value, str | tuple) and self.ask_for(name, world.rules).character
        }
