"""Exact odds against icepool, and rolls against the d20 package: `python -m benchmarks.dice`."""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from benchmarks.timing import Table

ODDS = {
    "100d6": "100 @ icepool.d(6)",
    "500d6": "500 @ icepool.d(6)",
    "20d10kh10": "icepool.d(10).highest(20, 10)",
    "50d20kh25": "icepool.d(20).highest(50, 25)",
}
ROLLS = 50_000
REPEATS = 5

# Each measurement has a process of its own, so that no cache is warm. Imports are not timed, nor is
# the first call, on a three-sided die that shares nothing with the work.
_COLD = """
import json, time
from fractions import Fraction
{setup}
start = time.perf_counter()
result = {work}
seconds = time.perf_counter() - start
print(json.dumps([seconds, {answer}]))
"""
_CHANCES = "{{total: str(Fraction(weight, {total})) for total, weight in {weights}.items() if weight}}"
_ROLLING = f"sum(roll('2d10+5').total for _ in range({ROLLS})) / {ROLLS}"


def measure(python, setup, work, answer):
    script = _COLD.format(setup=setup, work=work, answer=answer)
    return json.loads(subprocess.check_output([python, "-c", script]))


def compare(ours, theirs):
    """The best time and the answer of each, measured in turns."""
    rounds = [(measure(*ours), measure(*theirs)) for _ in range(REPEATS)]
    return [min(side, key=lambda run: run[0]) for side in zip(*rounds, strict=True)]


def exact_odds():
    table = Table("icepool")
    our_answer = _CHANCES.format(weights="result.weights", total="result.total")
    their_answer = _CHANCES.format(weights="result", total="result.denominator()")
    for text, reference in ODDS.items():
        (ours, found), (theirs, expected) = compare(
            (sys.executable, "from slagbord.dice import odds; odds('2d3kh1')", f"odds({text!r})", our_answer),
            (sys.executable, "import icepool; icepool.d(3).highest(2, 1)", reference, their_answer),
        )
        if found != expected:
            sys.exit(f"The odds of {text} differ from icepool's.")
        table.faster(f"Exact `{text}`", ours, theirs, at_least=10)
    return table.status


def rolls():
    # d20 needs an old lark under the same import name, so it cannot share our environment.
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run(
            [python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "d20"], check=True
        )
        (ours, our_mean), (theirs, their_mean) = compare(
            (sys.executable, "from slagbord.dice import roll; roll('d3')", _ROLLING, "result"),
            (python, "from d20 import roll; roll('d3')", _ROLLING, "result"),
        )
    if max(abs(our_mean - 16), abs(their_mean - 16)) > 0.2:
        sys.exit(f"The rolls average {our_mean} and {their_mean}, not 16.")
    table = Table("d20")
    table.faster("One roll of `2d10+5`, faces recorded", ours / ROLLS, theirs / ROLLS, at_least=10)
    return table.status


if __name__ == "__main__":
    status = exact_odds()
    print()
    sys.exit(rolls() or status)
