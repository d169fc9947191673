"""The lab against icepool, plain Python and the d20 package: `python -m benchmarks.lab`.

Name `duel`, `fights`, `best` or `scaling` to run one part.
"""

import json
import subprocess
import sys
import tempfile
import time
import venv
from math import sqrt
from pathlib import Path

from benchmarks.timing import Table

# Each fighter as a sheet, and as the numbers that the baselines are given. All have Makt 2 and Smidighet 1.
_WEAPONS = {"Stridsøks": (12, 4), "Tohåndssverd": (10, 4), "Langsverd": (8, 3), "Håndøks": (6, 3)}
_ARMOURS = {"Lær": (2, 0), "Naglet Lær": (3, 0), "Lamellpanser": (4, -1), "Hel-Harnisk": (5, -2)}
DUEL = [[("Stridsøks", "Naglet Lær", 37)], [("Tohåndssverd", "Lamellpanser", 37)]]
FOUR = [
    [(weapon, armour, 14) for weapon, armour in zip(_WEAPONS, _ARMOURS, strict=True)],
    [(weapon, armour, 14) for weapon, armour in zip(_WEAPONS, reversed(_ARMOURS), strict=True)],
]
SWORDSMAN = {
    "name": "A",
    "health": 10,
    "combat": 5,
    "skills": ["Närkamp"],
    "weapons": [{"name": "Svärd", "bonus": 3}],
}
PATIENCE = 120
LEAST_STATES = 20_000
FIGHTS, PLAIN_FIGHTS, D20_FIGHTS = 2_000_000, 10_000, 1_000

# Each measurement has a process of its own, so that no cache is warm. Imports and reading the sheets are not
# timed. The time is the processor's, with the workers'. The memory is the peak of the largest process.
_COLD = """
import json, time
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
{setup}
clock = lambda: time.process_time() + sum(getrusage(RUSAGE_CHILDREN)[:2])
start = clock()
answer = {work}
seconds = clock() - start
print(json.dumps([seconds, answer, max(getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN))]))
"""
_OURS = """
from slagbord.lab.duel import solve_duel
from slagbord.lab.fight import sample_fights
from slagbord.lab.tournament import play_tournament
from slagbord.vern import GAME
rules, arena = GAME.rules(), GAME.arena
sides = [[GAME.tabletop.sheet.from_sheet(sheet, rules) for sheet in side] for side in {sheets!r}]
"""


def sheet(weapon, armour, hp):
    return {
        "name": weapon,
        "base_hp": hp - 2,
        "might": 2,
        "agility": 1,
        "weapons": [weapon],
        "armour": armour,
    }


def numbers(weapon, armour, hp):
    (die, durability), (vern, penalty) = _WEAPONS[weapon], _ARMOURS[armour]
    return {"hp": hp, "die": die, "durability": durability, "vern": vern, "attack": 2, "dodge": 1 + penalty}


def each(form, sides):
    return [[form(*fighter) for fighter in side] for side in sides]


def measure(setup, work, repeats=1, python=sys.executable):
    """The seconds, the answer and the memory of the quickest run."""
    command, root = [python, "-c", _COLD.format(setup=setup, work=work)], Path(__file__).parent.parent
    return min(json.loads(subprocess.check_output(command, cwd=root)) for _ in range(repeats))


def duel():
    setup, table = _OURS.format(sheets=each(sheet, DUEL)), Table("icepool")
    work = "(*(duel := solve_duel(GAME, rules, sides[0][0], sides[1][0])).wins, duel.stalemate)"
    ours, found, _ = measure(setup, work, repeats=7)
    (first,), (second,) = each(numbers, DUEL)
    theirs, (expected, states), _ = measure(
        "from benchmarks.lab_icepool import solve", f"solve({first}, {second})"
    )
    if max(abs(one - other) for one, other in zip(found, expected, strict=True)) > 1e-9:
        sys.exit(f"The duel gives {found}, and icepool {expected}.")
    if states < LEAST_STATES:
        sys.exit(f"The duel reaches only {states} joint states.")
    table.faster(f"A duel that reaches {states:,} joint states", ours, theirs, at_least=1000)
    whole, builds, _ = measure(setup, "len(play_tournament(GAME, rules).builds)", repeats=2)
    table.faster(f"The tournament of {builds} builds, against that one duel", whole, theirs, at_least=1)
    return table.status


def sample(count, workers=None, repeats=3):
    work = f"sample_fights(GAME, rules, sides, fights={count}, seed=1, workers={workers}).wins[0]"
    return measure(_OURS.format(sheets=each(sheet, FOUR)), work, repeats)


def loop(name, count, chance, python=sys.executable):
    """The seconds for one fight."""
    setup = f"from benchmarks.lab_loops import {name}" + "\nimport d20" * (name == "with_d20")
    seconds, found, _ = measure(setup, f"{name}({each(numbers, FOUR)}, {count})", 3, python)
    if abs(found - chance) > 4 * sqrt(chance * (1 - chance) / count):
        sys.exit(f"The first side wins {chance} of the lab's fights, and {found} of those of {name}.")
    return seconds / count


def fights():
    seconds, chance, _ = sample(FIGHTS, workers=1)
    _, same, _ = sample(FIGHTS, repeats=1)
    if same != chance:
        sys.exit("The number of workers changed the result.")
    plain = loop("plain", PLAIN_FIGHTS, chance)
    # d20 needs an old lark under the same import name, so it cannot share our environment.
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "bin", "python")
        subprocess.run(
            [python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "d20"], check=True
        )
        with_d20 = loop("with_d20", D20_FIGHTS, chance, python)
    table = Table("Other")
    table.faster(
        "A fight of four against four on one core, against plain Python", seconds / FIGHTS, plain, at_least=40
    )
    table.faster("The same, against a loop on d20", seconds / FIGHTS, with_d20, at_least=500)
    return table.status


def best():
    """Both are given the same enumerated duel. The baseline stops at `PATIENCE` times our time."""
    from benchmarks.lab_best_play import value_iteration
    from slagbord.lab.duel.game import explore
    from slagbord.lab.duel.strategy import best_options
    from slagbord.lab.moves import Moves
    from slagbord.omen import GAME

    rules, asked = GAME.rules(), {"turn": "best", "distance": "melee"}
    fighter = GAME.tabletop.sheet.from_sheet(SWORDSMAN, rules)
    moves, tactics = (
        Moves(GAME.arena.fight_model(rules)),
        {each.id: each.default for each in GAME.arena.tactics},
    )
    moves.fight_model.meet([fighter], asked)
    entered = moves.enter(fighter, tactics | asked)
    enumerating, game = on_the_processor(lambda: explore(moves, entered, entered))
    ours, values = min(
        (on_the_processor(lambda: best_options(game)[1]) for _ in range(3)), key=lambda run: run[0]
    )
    theirs, found = on_the_processor(lambda: value_iteration(game, PATIENCE * ours))
    if found and max(abs(values[0, 0, :2] - found)) > 1e-5:
        sys.exit(f"Best play is worth {values[0, 0, :2]}, and by value iteration {found}.")
    table = Table("Plain Python")
    table.faster(f"Best against best at Hälsa 10, {values.size:,} states", ours, theirs, at_least=100)
    print(
        f"\nEnumerating the moves took {enumerating:.2f} s."
        + " The baseline was stopped unfinished." * (not found)
    )
    return table.status


def on_the_processor(work):
    start = time.process_time()
    answer = work()
    return time.process_time() - start, answer


def scaling():
    """The short run is made before and after the long one, so that a busy spell hits both."""
    few = FIGHTS // 4
    before, (longer, _, more_memory), after = (sample(count, repeats=1) for count in (few, 10 * few, few))
    table, growth = Table("A tenth"), more_memory / max(before[2], after[2])
    table.slower(f"{10 * few:,} fights", longer, (before[0] + after[0]) / 2, at_most=11)
    print(f"\nTen times the fights take {growth:.2f}× the peak memory (target: at most 1.1×).")
    return table.status or growth > 1.1


if __name__ == "__main__":
    parts, statuses = {"duel": duel, "fights": fights, "best": best, "scaling": scaling}, []
    for part in sys.argv[1:] or parts:
        statuses.append(parts[part]())
        print()
    sys.exit(any(statuses))
