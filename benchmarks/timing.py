"""Best-of-N timing, reported as ratios within one run."""

from collections.abc import Callable
from time import perf_counter


def best_of(work: Callable[[], object], repeats: int = 5) -> float:
    """The shortest of `repeats` runs, in seconds."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def race(ours: Callable[[], object], theirs: Callable[[], object], repeats: int = 5) -> tuple[float, float]:
    """The best time of each. They take turns, so that a busy spell on the machine hits both."""
    rounds = [(best_of(ours, 1), best_of(theirs, 1)) for _ in range(repeats)]
    return min(first for first, _ in rounds), min(second for _, second in rounds)


class Table:
    """Prints Markdown rows as they are measured. End a script with `sys.exit(table.status)`."""

    def __init__(self, other: str) -> None:
        self.status = 0
        print(f"| Work | slagbord | {other} | Ratio | Target |\n|---|---|---|---|---|")

    def faster(self, work: str, ours: float, theirs: float, at_least: float) -> None:
        ratio = theirs / ours
        self._row(work, ours, theirs, f"{ratio:.1f}× as fast", f"at least {at_least:g}×", ratio >= at_least)

    def slower(self, work: str, ours: float, theirs: float, at_most: float) -> None:
        ratio = ours / theirs
        self._row(work, ours, theirs, f"{ratio:.2f}× as long", f"at most {at_most:g}×", ratio <= at_most)

    def _row(self, work: str, ours: float, theirs: float, ratio: str, target: str, met: bool) -> None:
        if not met:
            self.status = 1
        verdict = "met" if met else "MISSED"
        print(
            f"| {work} | {_duration(ours)} | {_duration(theirs)} | {ratio} | {target}: {verdict} |",
            flush=True,
        )


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"
