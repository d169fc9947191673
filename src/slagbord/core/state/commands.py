"""An action in a campaign. It reads and changes a working copy of the world, and tells what it did."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Generic, Self, TypeVar, cast

from pydantic import Field

from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.state.unknowns import Unknowns
from slagbord.core.state.world import C, World
from slagbord.errors import AccessError, InputError, RuleError, SlagbordError
from slagbord.messages import Message, msg

Actor = Annotated[str, Ask(msg("Who acts"), character=True)]
"""Name the field `actor`: it decides which player may give the command and answer its questions."""

P = TypeVar("P")

_SECRECY = {
    "open": msg("Nothing"),
    "difficulty": msg("The difficulty"),
    "blind": msg("The dice and the result"),
    "dummy": msg("That it is only for show"),
    "secret": msg("That it happens"),
}


class Command(Inputs, Generic[T, C]):
    """An action in a campaign. `play` may be stopped by a question, and is then run again from its start."""

    player_fields: ClassVar[frozenset[str] | None] = None
    """The fields, beside `actor`, that a player may set. None keeps the command for the game master."""
    certain: ClassVar[bool] = False
    """True where it rolls no dice, so that its preview tells just what will happen."""
    changes_tables: ClassVar[bool] = False
    """True if it must wait for the open rolls, which are played again from their start."""

    reaches_absent: ClassVar[bool] = False
    """True if it may name a character who is absent."""
    in_menus: ClassVar[bool] = True
    """False if it is given from a page of its own, and not from the list of all actions."""
    public: ClassVar[bool] = True
    """False if only a screen's own route gives it. It is then in no list of commands, and must not pause."""

    hide: Annotated[str | None, Ask(msg("Hide from the players"), options=_SECRECY, rare=True)] = None
    override: Annotated[
        str | None,
        Ask(msg("Override the rules, with this note"), rare=True),
        Field(min_length=1, max_length=500),
    ] = None

    @abstractmethod
    def play(self, world: World[T, C], run: Run) -> None:
        """Change the world and emit what happened. Choices and characters are ids by now."""

    def preview(self, world: World[T, C]) -> tuple[list[Line], list[Measure]]:
        """Give the explained modifiers and the exact odds. The world is thrown away afterwards."""
        raise InputError(msg("This action has no odds to show. Leave out the request for them."), "odds")

    def unknowns(self, world: World[T, C]) -> Unknowns:
        """List what a page should ask before the command is played. The world must not be changed."""
        return Unknowns()

    def require(self, holds: object, refusal: Message, field: str | None = None) -> None:
        """Refuse unless a rule of play holds, or the game master overrides it."""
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
        """Say what the players miss: by default the numbers of NPCs. A dummy plays as blind."""
        if self.hide:
            return "blind" if self.hide == "dummy" else cast(Secrecy, self.hide)
        return (
            "open"
            if all(each.shows_numbers for each in self.involved(world.characters, world.rules))
            else "difficulty"
        )

    def involved(self, characters: Mapping[str, C], rules: Rules[T]) -> Iterator[C]:
        return (characters[key] for ids in self.named(rules).values() for key in ids)

    @property
    def actor_id(self) -> str | None:
        return getattr(self, "actor", None)

    @property
    def roles(self) -> dict[str, str]:
        """The ids of the actor and of a single target."""
        return {role: key for role in ("actor", "target") if isinstance(key := vars(self).get(role), str)}

    def checked_in(self, world: World[T, C], *, player: str | None = None) -> Self:
        """Copy the command, with every choice and character turned into its id."""
        ids: dict[str, object] = {}
        for field, names in self.named(world.rules).items():
            named = [world.find(name, field, player=player) for name in names]
            for each in named:
                if each.absent and not self.reaches_absent:
                    raise RuleError(
                        msg("{name} is absent, and must be brought back first.", name=each.name), field
                    )
            found = tuple(dict.fromkeys(each.id for each in named))
            world.call_in(*found)
            ids[field] = found[0] if isinstance(getattr(self, field), str) else found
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

    def named(self, rules: Rules[T]) -> dict[str, tuple[str, ...]]:
        """Give the fields that name characters, each with those whom it names."""
        values = {
            name: getattr(self, name) for name in type(self).model_fields if name in self.model_fields_set
        }
        return {
            name: (value,) if isinstance(value, str) else value
            for name, value in values.items()
            if isinstance(value, str | tuple) and self.ask_for(name, rules).character
        }


class RollCommand(Command[T, C], Generic[T, C, P]):
    """A command whose roll, odds and questions all come from one typed plan.

    A paused roll is planned from the world as it was at the pause, and carried out in the world as it is.
    """

    @abstractmethod
    def plan_from(self, world: World[T, C], unknowns: Unknowns) -> P:
        """Look up every number that the dice will need, and note what had to be left blank.

        It changes nothing, and the plan holds values and ids but no sheet.
        """

    @abstractmethod
    def carry_out(self, world: World[T, C], run: Run, plan: P) -> None:
        """Refuse what the present state forbids, then roll the plan and apply its results."""

    @abstractmethod
    def odds_of(self, rules: Rules[T], plan: P) -> tuple[list[Line], list[Measure]]: ...

    def play(self, world: World[T, C], run: Run) -> None:
        self.carry_out(world, run, self.plan_from(world.at_start or world, Unknowns()))

    def preview(self, world: World[T, C]) -> tuple[list[Line], list[Measure]]:
        return self.odds_of(world.rules, self.plan_from(world, Unknowns()))

    def unknowns(self, world: World[T, C]) -> Unknowns:
        found = Unknowns()
        try:
            self.plan_from(world, found)
        except SlagbordError:
            # A plan that fails for want of an answer may work with it.
            if not found:
                raise
        return found
