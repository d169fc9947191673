"""Small duels solved in fractions, from the rules as written and with none of the product's code.

A game gives the outcomes of a whole round from a state. The chain is then solved by eliminating one state
after another.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

HALF = Fraction(1, 2)


def solve(starts, play_round):
    """The chance of each ending, which is a string. What never ends is a stalemate."""
    chain, waiting = {None: Counter(dict.fromkeys(starts, Fraction(1, len(starts))))}, list(starts)
    while waiting:
        if not isinstance(state := waiting.pop(), str) and state not in chain:
            chain[state] = play_round(state)
            waiting += chain[state]
    for state in reversed(list(chain)[1:]):
        onward = chain.pop(state)
        leaves = 1 - onward.pop(state, 0)
        for row in chain.values():
            if (through := row.pop(state, 0)) and leaves:
                for end, chance in onward.items():
                    row[end] += through * chance / leaves
    ends = chain[None]
    return [float(ends[end]) for end in ("first", "second", "draw")] + [float(1 - sum(ends.values()))]


def ending(up):
    return {(True, False): "first", (False, True): "second", (False, False): "draw"}.get(tuple(up))


class Arm(NamedTuple):
    die: int
    left: int
    shoots: bool = False
    reloads: bool = False
    shakes: bool = False
    parries: bool = False
    breaks_shields: bool = False


class Viking(NamedTuple):
    """`shield` is the Holdbarhet of a blocking shield, which strikes with a d4 when nothing else is left."""

    hp: int
    attack: int
    dodge: int
    vern: int
    arms: tuple
    shield: int = 0
    loaded: bool = True
    shaken: bool = False


def _d20(bonus, shaken):
    return Fraction(sum(face + bonus >= 12 for face in range(1, 21)), 20) ** (1 + shaken)


def _vern_blow(actor, target):
    if not actor.loaded:
        yield actor._replace(loaded=True), target, 1
        return
    if not actor.arms and not actor.shield:
        yield actor, target, 1
        return
    arm = actor.arms[0] if actor.arms else Arm(4, 1)
    parry = bool(target.arms) and target.arms[0].parries and not arm.shoots
    aimed, dodged = _d20(actor.attack, actor.shaken), _d20(target.dodge + parry, target.shaken)
    actor = actor._replace(shaken=False, loaded=not arm.reloads)
    yield actor, target, 1 - aimed
    yield actor, target._replace(shaken=False), aimed * dodged
    for face in range(1, arm.die + 1):
        wear, own = {6: 1, 12: 2}.get(face, 0), actor
        if wear >= arm.left:
            own = actor._replace(arms=actor.arms[1:], loaded=True)
        elif wear:
            own = actor._replace(arms=(arm._replace(left=arm.left - wear), *actor.arms[1:]))
        struck = target._replace(
            hp=target.hp - max(0, face - target.vern - bool(target.shield)),
            vern=max(0, target.vern - max(0, wear - target.shield)),
            shield=max(0, target.shield - wear - arm.breaks_shields),
            shaken=arm.shakes and face == arm.die,
        )
        yield own, struck, aimed * (1 - dodged) / arm.die


def vern_duel(first, second, once=False):
    def play_round(state):
        lead, *pair = state
        late = [bool(each.arms and each.arms[0].shoots and each.loaded) for each in pair]
        found = Counter()
        for starter in [lead] if once else [0, 1]:
            now = {tuple(pair): Fraction(1) if once else HALF}
            for who in sorted((starter, 1 - starter), key=late.__getitem__):
                before, now = now, Counter()
                for both, so_far in before.items():
                    for actor, target, chance in _vern_blow(both[who], both[1 - who]):
                        after = (target, actor) if who else (actor, target)
                        if end := ending(each.hp > 0 for each in after):
                            found[end] += so_far * chance
                        else:
                            now[after] += so_far * chance
            for both, chance in now.items():
                found[lead, *both] += chance
        return found

    return solve([(lead, first, second) for lead in ([0, 1] if once else [0])], play_round)


class Soldier(NamedTuple):
    health: int
    attack: int
    guard: int
    armour: int = 0
    attacks: int = 1
    counter: bool = False
    bleeding: int = 0


@cache
def _strain(count, armour, per_die):
    sums = Counter(
        sum(max(0, face - armour) for face in faces) if per_die else max(0, sum(faces) - armour)
        for faces in product(range(1, 7), repeat=count)
    )
    return [(total, Fraction(ways, 6**count)) for total, ways in sums.items()]


@cache
def _omen_blow(actor, target, per_die):
    found = Counter()
    for total, ways in Counter(map(sum, product(range(1, 11), repeat=2))).items():
        degree = sum(total + actor.attack - target.guard >= least for least in (7, 10, 13, 16))
        there = _strain((0, 2, 3, 4, 4)[degree], target.armour, per_die)
        back = _strain((4, 4, 3, 2, 0)[degree] * target.counter, actor.armour, per_die)
        for (dealt, one), (taken, other) in product(there, back):
            key = min(dealt, 2 * target.health + 1), min(taken, 2 * actor.health + 1)
            found[key] += one * other * ways / 100
    return found


def omen_duel(*pair, per_die=True):
    def play_round(state):
        lead, opening, *strains = state
        now, found = {tuple(strains): Fraction(1)}, Counter()
        for who in (lead, 1 - lead):
            actor, target = pair[who], pair[1 - who]
            if opening and who == lead:
                target = target._replace(guard=0, counter=False)
            for step in [
                {(0, actor.bleeding): 1},
                *[_omen_blow(actor, target, per_die)] * actor.attacks,
            ]:
                before, now = now, Counter()
                for (both, so_far), (harm, chance) in product(before.items(), step.items()):
                    after = both[0] + harm[1 - who], both[1] + harm[who]
                    if end := ending(after[side] <= 2 * pair[side].health for side in (0, 1)):
                        found[end] += so_far * chance
                    else:
                        now[after] += so_far * chance
        for both, chance in now.items():
            found[lead, False, *both] += chance
        return found

    return solve([(0, True, 0, 0), (1, True, 0, 0)], play_round)


def omen_best_play(one, other, scripts):
    """The first fighter's chance to win less its chance to lose, by value iteration over all choices.

    A state is who acts, its points, and for each fighter the strain, the Manöver and the points in defence.
    """
    pair = one, other

    def options(state):
        who, points, *both = state
        (strain, aim, defence), (theirs, their_aim, faced) = both[who], both[1 - who]

        def then(own, hurt=theirs):
            struck = hurt, their_aim, faced
            after = (struck, own) if who else (own, struck)
            return ending(after[side][0] <= 2 * pair[side].health for side in (0, 1)) or (
                who,
                points - 1,
                *after,
            )

        actor = pair[who]._replace(attack=pair[who].attack + aim)
        target = pair[1 - who]._replace(guard=pair[1 - who].guard * (faced > 0), counter=faced == 2)
        rested = (theirs, their_aim, 0)
        found = {"end": [((1 - who, 2, *((rested, both[1]) if who else (both[0], rested))), 1)]}
        if points:
            blows = _omen_blow(actor, target, True).items()
            found["attack"] = [
                (then((strain + back, 0, defence), theirs + dealt), float(p)) for (dealt, back), p in blows
            ]
            found["counter" if defence else "guard"] = [(then((strain, aim, defence + 1)), 1)]
            if aim < 2:
                found["manoeuvre"] = [(then((strain, aim + 1, defence)), 1)]
        if scripts[who]:
            return [found[scripts[who][2 - points] if points else "end"]]
        return list(found.values())

    starts = [(who, 2, (0, 0, 0), (0, 0, 0)) for who in (0, 1)]
    values, choices, waiting = {"first": 1, "second": -1, "draw": 0}, {}, list(starts)
    while waiting:
        if (state := waiting.pop()) not in values:
            values[state], choices[state] = 0, options(state)
            waiting += [end for option in choices[state] for end, _ in option]
    # Half steps keep the values from going round and round while both wait.
    for strain in sorted({state[2][0] + state[3][0] for state in choices}, reverse=True):
        change, alike = 1, [each for each in choices.items() if each[0][2][0] + each[0][3][0] == strain]
        while change > 1e-10:
            change = 0
            for state, offered in alike:
                worths = (sum(values[end] * p for end, p in each) for each in offered)
                step = (min if state[0] else max)(worths) - values[state]
                change, values[state] = max(change, abs(step)), values[state] + step / 2
    return sum(values[each] for each in starts) / 2
