"""Reads dice such as 2d6+1."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from slagbord.messages import msg

MAX_POOL_DICE = 20
_MOST_SIDES = 100
_DICE = re.compile(r"(\d{0,3})[dt](\d{1,3})([+-]\d{1,2})?")


class Pool(NamedTuple):
    pool: int
    sides: int
    bonus: int

    @staticmethod
    def of(text: str) -> "Pool":
        found = _DICE.fullmatch("".join(text.casefold().replace("−", "-").split()))
        dice = found and Pool(int(found[1] or 1), int(found[2]), int(found[3] or 0))
        if not dice or not (1 <= dice.pool <= MAX_POOL_DICE and 2 <= dice.sides <= _MOST_SIDES):
            raise ValueError(
                msg("Write dice as 2d6 or 1t8+1, at most {most}.", most=f"{MAX_POOL_DICE}d{_MOST_SIDES}")
            )
        return dice

    def __str__(self) -> str:
        return f"{self.pool}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def short(self) -> str:
        """As the gear tables write it: d6, but 2d6."""
        return str(self).removeprefix("1") if self.pool == 1 else str(self)


DiceText = Annotated[str, AfterValidator(lambda text: str(Pool.of(text)))]
