"""The full odds of OMEN's checks against the same rules in icepool: `python -m benchmarks.checks`."""

import multiprocessing
import sys
from fractions import Fraction
from itertools import combinations

import icepool
from icepool import d

from benchmarks.timing import Table, best_of
from slagbord import omen

REPEATS = 7
TYPING_PACE = 0.05
DEGREES = ("VML", "ML", "DL", "L", "VL")


def band(outcome):
    return sum(outcome > top for top in (6, 9, 12, 15))


def outcomes(net, advantage):
    return d(10).highest(2 + advantage, 2) + net


def safe_outcomes(net, advantage):
    def best(faces):
        reachable = [first + second + net for first, second in combinations(faces, 2)]
        return max([each for each in reachable if each % 3] or reachable)

    return d(10).pool(2 + advantage).expand().map(best, star=False)


def verdicts(outcome, risky=False):
    return {
        "degrees": outcome.map(lambda each: DEGREES[band(each)]),
        "mishap": outcome % 3 == 0 if risky else icepool.Die([False]),
    }


def harm(count, strain):
    return {"damage_dice": count, "strain": strain, "damage": (strain + 1) // 2, "fatigue": strain // 2}


def damage_die(bonus):
    return d(6).map(lambda face: max(0, face + bonus))


def melee(net, advantage, bonus, counter_bonus):
    outcome = outcomes(net, advantage)
    bands = outcome.map(band)
    count, back = bands.map((0, 2, 3, 4, 4).__getitem__), bands.map((4, 4, 3, 2, 0).__getitem__)
    counter = {"counter_dice": back, "counter_strain": back @ damage_die(counter_bonus)}
    return verdicts(outcome) | harm(count, count @ damage_die(bonus)) | counter


def shot_into_melee(outcome, bonus, ally_bonus, halvings):
    """The target has a shield."""

    def dice_on_each(each):
        on_target = (band(each), 0)
        return on_target if each % 3 else icepool.Die([on_target] * 2 + [(0, 2)] * 3 + [(0, 3)])

    both = outcome.map(dice_on_each)
    count, stray = both.marginals[0], both.marginals[1]
    strain = (count @ damage_die(bonus)).map(lambda total: max(0, total - 3) // 2**halvings)
    ally = {"ally_hit": stray > 0, "ally_strain": stray @ damage_die(ally_bonus)}
    return verdicts(outcome, risky=True) | harm(count, strain) | ally


def stop_bleeding(net, advantage):
    outcome = outcomes(net, advantage)
    rounds = (4 @ d(6), 3 @ d(6), 2 @ d(6), d(6), d(3))
    return verdicts(outcome) | {"rounds": outcome.map(band).map(rounds.__getitem__)}


def craft(net, advantage, units):
    """The material is Normal."""
    outcome = outcomes(net, advantage)
    bands = outcome.map(band)
    return verdicts(outcome) | {
        "quality": bands.map(("null", "null", "poor", "normal", "normal").__getitem__),
        "hours": icepool.Die([16 * units]),
        "material_saved": bands.map(lambda each: units // 2 if each == 1 else 0),
    }


def cases(advantage):
    """For each name: our action, and the same rule in icepool."""
    hero = {"base": 5, "gear": 3, "advantage": advantage}
    blow = {"defence": 8, "damage_bonus": 1, "armour": 3, "counter": True, "counter_damage_bonus": 1}
    shot = {"distance": 25, "targets": 2, "shield": True, "into_melee": True, "armour": 1}
    return {
        "melee with Motvärn": (omen.Melee(**hero, **blow), lambda: melee(0, advantage, -2, 1)),
        "shot into melee, horde, shield": (
            omen.Ranged(**hero, **shot),
            lambda: shot_into_melee(outcomes(2, advantage), -1, 0, 1),
        ),
        "the same, avoiding an Olycka": (
            omen.Ranged(**hero, **shot, keep="safe"),
            lambda: shot_into_melee(safe_outcomes(2, advantage) if advantage else outcomes(2, 0), -1, 0, 1),
        ),
        "stop bleeding": (omen.StopBleeding(**hero, patient="down"), lambda: stop_bleeding(-1, advantage)),
        "craft": (
            omen.Craft(**hero, item="armour", weight="heavy", material="iron"),
            lambda: craft(-1, advantage, 8),
        ),
    }


def our_chances(odds):
    return {
        measure.path[-1]: {"null" if value is None else value: p for value, p in measure.distribution.items()}
        for measure in odds.measures
    }


def their_chances(dice):
    return {
        name: {value: Fraction(weight, die.denominator()) for value, weight in die.items() if weight}
        for name, die in dice.items()
    }


def start_up():
    """Loads the tables and builds the report's models, which a program does once. No odds are kept."""
    omen.Wear(material="krestaul").odds()


def measure(name, advantage, ours):
    """Runs in a process of its own, after a warm-up that shares no dice with the work."""
    action, theirs = cases(advantage)[name]
    start_up()
    their_chances({"warm-up": d(4).highest(3, 2).map(band) @ d(2) + d(4).pool(2).expand().marginals[0]})
    found = []
    seconds = best_of(lambda: found.append(action.odds() if ours else theirs()), repeats=1)
    return seconds, (our_chances if ours else their_chances)(found[0])


def main():
    table, slowest = Table("icepool"), 0
    start_up()
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        for advantage in (0, 3):
            for name in cases(advantage):
                runs = [pool.apply(measure, (name, advantage, ours)) for ours in (True, False) * REPEATS]
                (ours, our_answer), (theirs, their_answer) = (
                    min(runs[side::2], key=lambda run: run[0]) for side in (0, 1)
                )
                if our_answer != their_answer:
                    sys.exit(f"The odds of {name} differ from icepool's.")
                table.faster(f"{name}, Fördel {advantage}", ours, theirs, at_least=1)
                slowest = max(slowest, ours)
    print(f"\nThe slowest took {slowest * 1e3:.1f} ms; the aim is {TYPING_PACE * 1e3:g} ms.")
    return table.status or slowest > TYPING_PACE


if __name__ == "__main__":
    sys.exit(int(main()))
