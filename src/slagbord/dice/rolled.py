"""What came of rolling an expression."""

from typing import Literal, NamedTuple, TypeAlias


class Die(NamedTuple):
    """One die. `value` is its face after any `min` and `max`; only kept dice count."""

    face: int
    value: int
    state: Literal["kept", "dropped", "rerolled"] = "kept"
    exploded: bool = False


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
    __slots__ = ("_record", "total")

    def __init__(self, total: int, record: Record) -> None:
        self.total = total
        self._record = record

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
