"""Vern fights played one by one, with `random` or with the d20 package. It imports no slagbord."""

import random
from dataclasses import dataclass

WEAR = {6: 1, 12: 2}


@dataclass(slots=True)
class Fighter:
    hp: int
    die: int
    durability: int
    vern: int
    attack: int
    dodge: int


def plain(sides, fights):
    randint = random.randint
    return _win_rate(sides, fights, lambda faces, bonus=0: randint(1, faces) + bonus)


def with_d20(sides, fights):
    from d20 import roll

    return _win_rate(
        sides, fights, lambda faces, bonus=0: roll(f"1d{faces}{bonus:+}" if bonus else f"1d{faces}").total
    )


def _win_rate(sides, fights, roll):
    """Of the first side."""
    random.seed(1)
    return sum(_first_wins(sides, roll) for _ in range(fights)) / fights


def _first_wins(sides, roll):
    ours, theirs = ([Fighter(**each) for each in side] for side in sides)
    while any(each.durability for each in ours) or any(each.durability for each in theirs):
        while (lead := roll(6) - roll(6)) == 0:
            pass
        for acting, enemies in ((ours, theirs), (theirs, ours))[:: 1 if lead > 0 else -1]:
            for actor in acting:
                target = enemies[0]
                if not actor.durability or roll(20, actor.attack) < 12 or roll(20, target.dodge) >= 12:
                    continue
                face = roll(actor.die)
                target.hp -= max(0, face - target.vern)
                if wear := WEAR.get(face):
                    actor.durability = max(0, actor.durability - wear)
                    target.vern = max(0, target.vern - wear)
                if target.hp <= 0:
                    del enemies[0]
                    if not enemies:
                        return acting is ours
    return False
