"""Reading the tactics that were asked for."""

from collections.abc import Mapping, Sequence

from slagbord.core.combat.arena import Tactic
from slagbord.core.rules.tables import folded
from slagbord.errors import InputError, unknown
from slagbord.messages import msg


def tactics_by_side(known: Sequence[Tactic], asked: Mapping[str, str], sides: int) -> list[dict[str, str]]:
    """Return every tactic's option for each side."""
    by_name = {folded(tactic.id): tactic for tactic in known}
    chosen = [{tactic.id: tactic.default for tactic in known} for _ in range(sides)]
    for name, written in asked.items():
        if (tactic := by_name.get(folded(name))) is None:
            raise unknown(msg("Tactic"), name, [each.id for each in known], "tactic")
        options = [_option(tactic, each) for each in written.split(",")]
        if len(options) not in (1, sides):
            fault = msg(
                "The tactic {id} has {given} options. Give one for all, or in a duel or fight one a side.",
                id=tactic.id,
                given=len(options),
            )
            raise InputError(fault, "tactic")
        for side, own in enumerate(chosen):
            own[tactic.id] = options[side % len(options)]
    return chosen


def stated(known: Sequence[Tactic], chosen: Sequence[Mapping[str, str]], *, duel: bool) -> dict[str, str]:
    """Return the tactics that a result rests on, in the form in which they are asked for."""
    found = {}
    for tactic in known:
        options = [side[tactic.id] for side in chosen]
        if tactic.in_duels or not duel:
            found[tactic.id] = options[0] if len(set(options)) == 1 else ",".join(options)
    return found


def _option(tactic: Tactic, name: str) -> str:
    for option in tactic.options:
        if folded(option) == folded(name):
            return option
    if length := tactic.length(name.strip()):
        return str(length)
    known = [*tactic.options, *([f"1–{tactic.lengths.most}"] if tactic.lengths else [])]
    raise unknown(msg("Option of the tactic {id}", id=tactic.id), name, known, "tactic")
