"""What a rule may ask of its dice. Swapping the source turns one rule into a roll or into exact odds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple, TypeVar, TypeVarTuple

from slagbord.messages import Message

T = TypeVar("T", bound=Hashable)
Args = TypeVarTuple("Args")


Role = Literal["actor", "target", "game-master"]


class Purpose(NamedTuple):
    """Why dice are rolled, and by whom. A paused roll stores its dice under `key`, so that never changes."""

    key: str
    label: Message
    hidden: bool = False
    """The game master rolls them, and nobody else sees them."""
    role: Role = "actor"
    private: bool = False
    """They are seen only by those who may know the roller's numbers."""


class Dice(ABC):
    """Ask for the least that the rule needs: a total has far fewer branches than its faces."""

    @abstractmethod
    def faces(self, count: int, sides: int, purpose: Purpose) -> tuple[int, ...]:
        """A pool of dice. Odds see each pool once, sorted, so the rule must not depend on the order."""

    def die(self, sides: int, purpose: Purpose) -> int:
        return self.faces(1, sides, purpose)[0]

    @abstractmethod
    def total(self, count: int, sides: int, purpose: Purpose) -> int:
        """The sum of a pool."""

    @abstractmethod
    def kept(
        self, count: int, keep: int, scores: tuple[int, ...], purpose: Purpose, *, lowest: bool = False
    ) -> int:
        """The sum of the `keep` highest (or lowest) dice, where face n is worth `scores[n - 1]`.

        Scores must not fall as the face rises.
        """

    @abstractmethod
    def stage(self, rule: Callable[["Dice", *Args], T], *args: *Args) -> T:
        """Run a part of a rule. Odds work it out once for equal `args` and merge its equal outcomes."""

    @abstractmethod
    def until(self, accept: Callable[[T], bool], rule: Callable[["Dice", *Args], T], *args: *Args) -> T:
        """Repeat a part of a rule until its outcome is accepted, as when ties are rolled again."""
