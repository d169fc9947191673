"""What came of rolling an expression."""

from typing import Literal, NamedTuple, TypeAlias


class Die(NamedTuple):
    """One die. `value` is its face after any `min` and `max`; only kept dice count."""

    face: int
    value: int
    state: Literal["kept", "dropped", "rerolled"] = "kept"
    exploded: bool = False


class CountedDie(Die):
    """A die of a pool that counts successes. Its `value` is 1 for a success, and otherwise 0."""

    __slots__ = ()


class RolledPool(NamedTuple):
    """One dice term, with its dice in the order in which they were rolled."""

    notation: str
    label: str
    sides: int
    dice: tuple[Die, ...]

    @property
    def total(self) -> int:
        return sum(die.value for die in self.dice if die.state == "kept")


# Notation, label, sides and dice. A die that no modifier could touch is noted as its bare face.
Record: TypeAlias = list[tuple[str, str, int, tuple[int, ...] | tuple[Die, ...]]]


class Rolled:
    """The result of a roll. The `total` of a comparison is 1 if it holds, and otherwise 0."""

    __slots__ = ("_record", "total")

    def __init__(self, total: int, record: Record) -> None:
        self.total = total
        self._record = record

    @property
    def compared(self) -> tuple[int, int] | None:
        """The values of the two sides, if the whole expression is a comparison."""
        return None

    @property
    def pools(self) -> tuple[RolledPool, ...]:
        """The dice terms, in the order in which they were rolled."""
        return tuple(
            RolledPool(
                notation, label, sides, tuple(Die(die, die) if isinstance(die, int) else die for die in dice)
            )
            for notation, label, sides, dice in self._record
        )

    def __repr__(self) -> str:
        return f"Rolled(total={self.total}, pools={self.pools!r})"


class RolledComparison(Rolled):
    __slots__ = ("_compared",)

    def __init__(self, total: int, record: Record, compared: tuple[int, int]) -> None:
        super().__init__(total, record)
        self._compared = compared

    @property
    def compared(self) -> tuple[int, int]:
        return self._compared
