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
    explodes: range = range(0)
    """The values that add a die."""
    after: tuple[Change, ...] = ()
    selects: tuple[Select, ...] = ()

    def ranks(self, count: int) -> range:
        """Return which of `count` sorted dice stay."""
        ranks = range(count)
        for select in self.selects:
            ranks = select.narrow(ranks)
        return ranks

    def only_explodes(self, sides: int) -> bool:
        """Tell whether the dice that exploded are sure to be the highest, and all the others alike."""
        on_top_faces = sides in self.explodes
        return on_top_faces and not self.before and all(isinstance(change, Clamp) for change in self.after)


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
            stages[-1] = last._replace(explodes=modifier.matches)
        elif last.explodes:
            stages[-1] = last._replace(after=(*last.after, modifier))
        else:
            stages[-1] = last._replace(before=(*last.before, modifier))
    return stages


def most_kept(count: int, stages: list[Stage], depth: int) -> int:
    for stage in stages:
        count = len(stage.ranks(count * (depth + 1) if stage.explodes else count))
    return count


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

    def settled(source: Distribution[int], exploding: bool) -> list[tuple[Distribution[K], int]]:
        """Return what the faces that explode (or the others) end as, with their weight, if there are any."""
        faces = {
            face: weight for face, weight in source.weights.items() if (face in stage.explodes) == exploding
        }
        return [(ended(Distribution(faces)), sum(faces.values()))] if faces else []

    def ended(source: Distribution[int]) -> Distribution[K]:
        return changed(source, stage.after, sides).map(wrap)

    if not stage.explodes or depth == 0 or not (first := settled(die, True)):
        return ended(die)
    extra = fair(sides)
    rest, later = ended(extra), (settled(extra, True), settled(extra, False))
    for exploding, others in [later] * (depth - 1) + [(first, settled(die, False))]:
        chains = [(combined(top, rest, join), weight) for top, weight in exploding]
        rest = reduced(Distribution.mix(chains + others))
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
