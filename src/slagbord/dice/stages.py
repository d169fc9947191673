"""A row of modifiers, regrouped for odds: first what happens to each die alone, then which dice stay."""

from collections.abc import Callable, Hashable
from math import gcd
from typing import NamedTuple, TypeAlias, TypeVar

from slagbord.dice.distribution import Distribution
from slagbord.dice.modifiers import Clamp, Explode, Modifier, Reroll, Select

K = TypeVar("K", bound=Hashable)
Change: TypeAlias = Clamp | Reroll


class Stage(NamedTuple):
    before: tuple[Change, ...] = ()
    explodes: bool = False
    after: tuple[Change, ...] = ()
    selects: tuple[Select, ...] = ()

    def ranks(self, count: int) -> range:
        """Return which of `count` sorted dice stay."""
        ranks = range(count)
        for select in self.selects:
            ranks = select.narrow(ranks)
        return ranks

    @property
    def only_explodes(self) -> bool:
        """Whether the dice that exploded are sure to be the highest, and all the others alike."""
        return self.explodes and not self.before and all(isinstance(change, Clamp) for change in self.after)


def split(modifiers: tuple[Modifier, ...]) -> list[Stage]:
    stages = [Stage()]
    for modifier in modifiers:
        # A clamp keeps the dice in order, so it may move ahead of a selection. New dice may not.
        if stages[-1].selects and isinstance(modifier, Reroll | Explode):
            stages.append(Stage())
        last = stages[-1]
        if isinstance(modifier, Select):
            stages[-1] = last._replace(selects=(*last.selects, modifier))
        elif isinstance(modifier, Explode):
            stages[-1] = last._replace(explodes=True)
        elif last.explodes:
            stages[-1] = last._replace(after=(*last.after, modifier))
        else:
            stages[-1] = last._replace(before=(*last.before, modifier))
    return stages


def fair(sides: int) -> Distribution[int]:
    return Distribution(dict.fromkeys(range(1, sides + 1), 1))


def changed(die: Distribution[int], changes: tuple[Change, ...], sides: int) -> Distribution[int]:
    for change in changes:
        die = reduced(die.map(change.apply) if isinstance(change, Clamp) else _rerolled(die, change, sides))
    return die


def offspring(
    die: Distribution[int],
    stage: Stage,
    sides: int,
    depth: int,
    wrap: Callable[[int], K],
    join: Callable[[K, K], K],
) -> Distribution[K]:
    """Compute what one die becomes in a stage, with the dice that it adds.

    `wrap` and `join` gather their values.
    """
    die = changed(die, stage.before, sides)

    def settled(weights: dict[int, int]) -> Distribution[K]:
        return changed(Distribution(weights), stage.after, sides).map(wrap)

    if not stage.explodes or depth == 0 or sides not in die.weights:
        return settled(dict(die.weights))
    top, extra = settled({sides: 1}), fair(sides)
    rest = settled(dict(extra.weights))
    for source in [extra] * (depth - 1) + [die]:
        parts = [(combined(top, rest, join), source.weights[sides])]
        if others := {value: weight for value, weight in source.weights.items() if value != sides}:
            parts.append((settled(others), sum(others.values())))
        rest = reduced(Distribution.mix(parts))
    return rest


def combined(left: Distribution[K], right: Distribution[K], join: Callable[[K, K], K]) -> Distribution[K]:
    """Compute the distribution of `join` over two independent outcomes."""
    weights: dict[K, int] = {}
    pairs = list(right.weights.items())
    for first, weight in left.weights.items():
        for second, other in pairs:
            outcome = join(first, second)
            weights[outcome] = weights.get(outcome, 0) + weight * other
    return Distribution(weights)


def reduced(odds: Distribution[K]) -> Distribution[K]:
    common = gcd(*odds.weights.values())
    if common == 1:
        return odds
    return Distribution({outcome: weight // common for outcome, weight in odds.weights.items()})


def _rerolled(die: Distribution[int], reroll: Reroll, sides: int) -> Distribution[int]:
    standing = {value: weight for value, weight in die.weights.items() if value not in reroll.matches}
    if not (matched := die.total - sum(standing.values())):
        return die
    faces = [face for face in range(1, sides + 1) if reroll.once or face not in reroll.matches]
    weights = {value: weight * len(faces) for value, weight in standing.items()}
    for face in faces:
        weights[face] = weights.get(face, 0) + matched
    return Distribution(weights)
