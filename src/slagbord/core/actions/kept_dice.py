"""Keeps a paused roll's dice by owner and purpose, and hands each back only for the same."""

from collections import deque
from collections.abc import Callable
from random import Random

from slagbord.core.actions.questions import Progress
from slagbord.dice.live import GivenDice, Landed
from slagbord.dice.source import Purpose
from slagbord.errors import InputError
from slagbord.messages import msg


def misfit() -> InputError:
    return InputError(msg("The dice already rolled no longer fit this action. Start it again."))


class KeptDice(GivenDice):
    """Replays the dice of `progress` before it takes typed ones, rolls, or waits for their owner."""

    def __init__(self, progress: Progress, random: Random | None, owner_of: Callable[[Purpose], str]) -> None:
        super().__init__(progress.given, random)
        self.owners: list[str] = []
        """Who rolled each of the draws."""
        self._progress, self._owner_of = progress, owner_of
        self._earlier = {slot: deque(dice) for slot, dice in progress.dice.items()}
        self._kept: dict[str, list[Landed]] = {}
        self.asked = ""

    def kept_dice(self) -> dict[str, tuple[Landed, ...]]:
        """Give every die so far by its slot. One that has no slot and was not used does not fit."""
        if self._earlier.get(""):
            raise misfit()
        slots = (slot for slot in {**self._kept, **self._earlier} if slot)
        return {slot: (*self._kept.get(slot, ()), *self._earlier.get(slot, ())) for slot in slots}

    def _draw(self, count: int, sides: int, purpose: Purpose, total_allowed: bool) -> tuple[int, ...]:
        owner = self._owner_of(purpose)
        self.asked = f"{owner}:{purpose.key}"
        faces = super()._draw(count, sides, purpose, total_allowed)
        self.owners += [owner] * (len(self.draws) - len(self.owners))
        return faces

    def _next(self, left: int, sides: int, purpose: Purpose, total_allowed: bool) -> Landed:
        if earlier := self._earlier.get(self.asked) or self._earlier.get(""):
            die = earlier.popleft()
            fits = die.dice == 1 or (total_allowed and die.dice == left)
            if die.sides != sides or not fits or not die.dice <= die.value <= die.dice * sides:
                raise misfit()
        else:
            die = super()._next(left, sides, purpose, total_allowed)
        self._kept.setdefault(self.asked, []).append(die)
        return die

    def _waits_for(self, purpose: Purpose) -> bool:
        progress, owner = self._progress, self._owner_of(purpose)
        if self.asked in progress.waived or owner in progress.waived:
            return False
        return progress.physical or owner in (progress.seated or ())
