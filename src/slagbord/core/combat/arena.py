"""What a game hands to the lab. It is `ARENA` in the game's module `lab.arena`.

The lab keeps each fighter's health, the order of turns and the choice of target. All else is a small hashable
state that only the game can read, and that the lab enumerates into tables.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from slagbord.core.rules.rulings import Rules, T
from slagbord.core.rules.tables import Row
from slagbord.core.state.world import C, World
from slagbord.dice.distribution import Distribution
from slagbord.messages import Argument, Message, msg

S = TypeVar("S", bound=Hashable)
AxisValue: TypeAlias = str | int

GEAR = ("weapon", "armour", "shield")


class Lengths(NamedTuple):
    """The whole numbers from 1 to `most` are options too."""

    most: int
    worded: Callable[[int], Message]


class Tactic(NamedTuple):
    """A choice that the rules leave to those who fight. The first option is the default."""

    id: str
    label: Message
    options: Mapping[str, Message]
    in_duels: bool = True
    lengths: Lengths | None = None

    @property
    def default(self) -> str:
        return next(iter(self.options))

    def length(self, option: str) -> int | None:
        """Read an option as a length, if it is one that the tactic takes."""
        number = int(option) if option.isdecimal() and len(option) < 10 else 0
        return number if self.lengths and 1 <= number <= self.lengths.most else None

    def meaning(self, option: str) -> Message:
        length = self.length(option)
        return self.lengths.worded(length) if self.lengths and length else self.options[option]


TARGET = Tactic(
    "target",
    msg("Whom to attack, among the enemies that can be hurt"),
    {
        "first": msg("The first who stands, as they are listed."),
        "weakest": msg("The one who is nearest to falling."),
        "random": msg("Any of them, drawn anew for each attack."),
    },
    in_duels=False,
)
LINE = Tactic(
    "line",
    msg("Where a side's shooters and casters stand"),
    {
        "screened": msg("Behind the others, who take the blows in melee first."),
        "open": msg("Within reach of every enemy."),
    },
    in_duels=False,
)


class FightAction(NamedTuple):
    """A step as it is about to be taken. `what` holds all of the actor that bears on its odds."""

    what: Hashable
    reach: Literal["self", "near", "far"]


class ActionResult(NamedTuple):
    """One way in which an action can end. `own` and `other` are changes of state, and None is no change."""

    damage: int = 0
    backlash: int = 0
    """Harm to the actor, dealt at the same moment."""
    own: Hashable = None
    other: Hashable = None
    stray: FightAction | None = None
    """What befalls the first of the actor's allies in the front line."""
    useful: bool | None = None
    """Whether it is a reason to choose this target. By default, that is any harm or change to the target."""


class Entrant(NamedTuple, Generic[S]):
    """A fighter at the start. `health` is the damage that puts it out.

    `offence` and `defence` are `state` without what does not bear on striking, or on being struck.
    """

    state: S
    health: int
    offence: S
    defence: S
    members: int = 1
    """Of a group that fights as one. They fall one at a time, and each that steps up has `fresh_health`."""
    fresh_health: int = 0
    braced: S | None = None
    """What `defence` is once it has had a turn, if that differs."""
    chooses: bool = False
    """It plays its best among its `choices`."""


class FightModel(ABC, Generic[C, S]):
    """A game's fight under one rule set, as the lab steps through it.

    In each phase, each fighter in turn takes its steps.
    """

    phases: tuple[tuple[str, ...], ...]
    by_side: bool
    """Whole sides take turns, rather than single fighters."""
    ordered_once: bool
    steps_of_the_fallen: tuple[str, ...] = ()

    def __init__(self) -> None:
        self.notes: dict[Message, None] = {}
        """What was assumed or left out for these fighters, in order."""

    def meet(self, characters: Sequence[C], asked: Mapping[str, str]) -> Mapping[str, str]:
        """Learn who will fight, before any enters. Returns the tactics that have another default for them."""
        return {}

    @abstractmethod
    def enter(self, character: C, tactics: Mapping[str, str]) -> Entrant[S]:
        """Make a fighter of a character. Raises RuleError for one that the lab cannot follow."""

    def first_chance(self, one: C, other: C) -> float:
        """Return the chance that the side led by `one` goes before the side led by `other`."""
        return 0.5

    @abstractmethod
    def independent(self, one: S, other: S) -> bool:
        """Tell whether a duel's two directions can be solved apart.

        That holds only if each fighter acts in one phase a round, and nothing it does changes what the other
        does.
        """

    @abstractmethod
    def action(self, state: S, step: str, crowded: bool) -> FightAction | None:
        """Return what a fighter does in a step, if anything.

        `crowded` is whether an ally stands in the front line.
        """

    @abstractmethod
    def front(self, state: S) -> Hashable:
        """Return all of a target that bears on the odds."""

    @abstractmethod
    def results(self, what: Any, front: Any) -> Distribution[ActionResult]:
        """Return the odds of an action's results.

        `front` is None for an action that reaches only the actor.
        """

    @abstractmethod
    def after_action(self, state: S, own: Any) -> S: ...

    @abstractmethod
    def after_blow(self, state: S, other: Any) -> S: ...

    @abstractmethod
    def in_front_line(self, state: S) -> bool: ...

    def choices(self, state: S, other: S) -> Sequence[FightAction]:
        """List what a fighter who chooses may do in place of `action`. Of equals, the first is taken."""
        return ()

    def in_duel(self, one: S, other: S) -> tuple[S, S]:
        """Give one pair of states for all the pairs from which a duel goes on alike."""
        return one, other

    def stripped(self, state: S) -> tuple[S, int]:
        """Give one who chooses without the gear that it can choose to part with, and its states of gear.

        A search for best play has at least as many moves in each of those, so this one can size it.
        """
        return state, 1

    def action_title(self, what: Any) -> Message | None:
        """Name a choice. Doing nothing has no name."""
        return None

    def action_titles(self, state: S) -> Sequence[Message]:
        """Name all that a fighter could choose in a fight."""
        return ()

    def circumstances(self, state: S, other: S) -> Sequence[Message]:
        """List what holds as a fighter chooses, in words that can follow “While”."""
        return ()

    def new_round(self, state: S) -> S:
        return state

    def next_member(self, state: S) -> S | None:
        """Return what is left of a group when its foremost falls."""
        return None

    def broken(self, state: S) -> tuple[bool, ...]:
        """Tell, for each kind of `GEAR`, whether a piece has been worn out since the start."""
        return (False,) * len(GEAR)


class Axis(NamedTuple):
    """What people call an axis of the grid and, unless it takes numbers, each value that it can have."""

    label: Message
    choices: Mapping[str, Argument] = {}


class TableValue(NamedTuple):
    """A number in the tables that a designer may sweep. `key` is dotted, as house rules write it."""

    key: str
    group: Argument
    label: Argument
    now: int


def values_in_rows(table: str, rows: Mapping[str, Row], labels: Mapping[str, Message]) -> list[TableValue]:
    """List some fields of each row that has them, grouped by field."""
    return [
        TableValue(
            f"{table}.{key}.{field}", label, msg("{label}: {value}", label=row.title, value=label), now
        )
        for field, label in labels.items()
        for key, row in rows.items()
        if (now := getattr(row, field)) is not None
    ]


def values_in_group(table: str, numbers: object, labels: Mapping[str, Message]) -> list[TableValue]:
    return [
        TableValue(f"{table}.{field}", msg("Basic numbers"), label, getattr(numbers, field))
        for field, label in labels.items()
    ]


@dataclass(frozen=True)
class Arena(Generic[T, C]):
    fight_model: Callable[[Rules[T]], FightModel[C, Any]]
    tactics: Sequence[Tactic]
    grid: Callable[[Rules[T]], Mapping[str, Sequence[AxisValue]]]
    """The axes of the default tournament. Those with one value are the same for every build."""
    build: Callable[[Rules[T], Mapping[str, AxisValue]], C]
    """The sheet at one point of a grid."""
    from_campaign: Callable[[World[T, C]], tuple[Rules[T], dict[str, C]]]
    """The rules and the characters by id, with what they need of the campaign's other documents."""
    axes: Callable[[Rules[T]], Mapping[str, Axis]] = lambda rules: {}
    carried: Callable[[Rules[T], C], Sequence[Argument]] = lambda rules, character: ()
    """What a fighter brings to a fight, in words."""
    sample_duels: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]] = ()
    """Pairs of ordinary sheets, without names, on which the rulings are measured."""
    table_values: Callable[[Rules[T]], Sequence[TableValue]] = lambda rules: ()
