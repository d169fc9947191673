"""What each modifier means, and how a row of them acts on dice that have landed."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from slagbord.dice.rolled import CountedDie, Die


class Select(NamedTuple):
    """Keeps or drops dice: `kh`, `kl`, `dh` and `dl`."""

    keeps: bool
    highest: bool
    number: int

    def narrow(self, ranks: range) -> range:
        """Return the ranks that remain, where the lowest die has the lowest rank."""
        split = max(0, len(ranks) - self.number) if self.highest else self.number
        return ranks[split:] if self.keeps == self.highest else ranks[:split]


class Clamp(NamedTuple):
    """Bounds the value of each die: `min` and `max`."""

    is_floor: bool
    bound: int

    def apply(self, value: int) -> int:
        return max(value, self.bound) if self.is_floor else min(value, self.bound)


class Reroll(NamedTuple):
    """Rolls some faces again: `ro` and `rr`."""

    once: bool
    matches: range


class Explode(NamedTuple):
    """Adds a die for each one that matches: `!`."""

    matches: range


Modifier: TypeAlias = Select | Clamp | Reroll | Explode
MoreFaces: TypeAlias = Callable[[int, Reroll | Explode], tuple[int, ...]]


def modified(faces: tuple[int, ...], modifiers: tuple[Modifier, ...], more: MoreFaces) -> tuple[Die, ...]:
    """Apply the modifiers from left to right. `more` rolls the extra dice that one of them calls for."""
    dice = [Die(face, face) for face in faces]
    for modifier in modifiers:
        kept = [place for place, die in enumerate(dice) if die.state == "kept"]
        if isinstance(modifier, Select):
            # Among equal dice, the one rolled first stays.
            kept.sort(
                key=lambda place: (dice[place].value, -place if modifier.keeps == modifier.highest else place)
            )
            remaining = modifier.narrow(range(len(kept)))
            for place in kept[: remaining.start] + kept[remaining.stop :]:
                dice[place] = dice[place]._replace(state="dropped")
        elif isinstance(modifier, Clamp):
            for place in kept:
                if (value := modifier.apply(dice[place].value)) != dice[place].value:
                    dice[place] = dice[place]._replace(value=value)
        else:
            _add_dice(dice, kept, modifier, more)
    return tuple(dice)


def successes(dice: tuple[Die, ...], wanted: range) -> tuple[Die, ...]:
    """Make each kept die count as 1 if its value is among those wanted, and any other as 0."""
    return tuple(
        CountedDie(die.face, int(die.state == "kept" and die.value in wanted), die.state, die.exploded)
        for die in dice
    )


def _add_dice(dice: list[Die], places: list[int], modifier: Reroll | Explode, more: MoreFaces) -> None:
    """Roll in waves, as at a table: all the extra dice of one wave, then those that they call for."""
    matches = modifier.matches
    while hits := [place for place in places if dice[place].value in matches]:
        for place in hits:
            die = dice[place]
            dice[place] = (
                die._replace(state="rerolled")
                if isinstance(modifier, Reroll)
                else die._replace(exploded=True)
            )
        dice.extend(Die(face, face) for face in more(len(hits), modifier))
        if isinstance(modifier, Reroll) and modifier.once:
            return
        places = list(range(len(dice) - len(hits), len(dice)))
