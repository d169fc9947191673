"""Lists what an effect can be on in Vern, and the changes that each of those takes."""

from collections.abc import Mapping

from slagbord.core.effects.model import ANY_ROLL, DAMAGE, HIT, HOUR, TURN_START, Change
from slagbord.core.effects.vocabulary import CHANGES, Subject
from slagbord.core.rules.tables import Row
from slagbord.messages import Message, msg

TOP_FACE, VERN, PIERCING, INITIATIVE = "top-face", "vern", "piercing", "initiative"
EXHAUSTED, SHAKEN, UNAWARE = "exhausted", "shaken", "unaware"

CHANGE_NAMES: Mapping[Change, Message] = {
    **CHANGES,
    "advantage": msg("Fordel"),
    "disadvantage": msg("Ulempe"),
}
_DICE: tuple[Change, ...] = ("bonus", "advantage", "disadvantage")
_ROLL: tuple[Change, ...] = (*_DICE, "forbid")
_TIME: tuple[Change, ...] = ("damage", "healing", "gives")


def _subject(key: str, name: str, label: Message, *changes: Change, opposed: bool = False) -> Subject:
    return Subject(id=key, name=name, label=label, changes=frozenset(changes), opposed=opposed)


_FIXED = (
    _subject(ANY_ROLL, "Alle kast", msg("Every test"), *_ROLL, opposed=True),
    _subject("test", "Prøve", msg("Test"), *_ROLL),
    _subject("attack", "Angrep", msg("Attack"), *_ROLL, opposed=True),
    _subject("melee", "Nærkamp", msg("Melee attack"), *_ROLL, opposed=True),
    _subject("ranged", "Avstandskamp", msg("Shot or throw"), *_ROLL, opposed=True),
    _subject("melee-dodge", "", msg("Unnvike in melee"), *_ROLL, opposed=True),
    _subject("ranged-dodge", "", msg("Unnvike against shots and throws"), *_ROLL, opposed=True),
    _subject("cast", "Magi", msg("Cast a spell"), *_ROLL, opposed=True),
    _subject("concentration", "Konsentrasjonstest", msg("Konsentrasjonstest"), *_DICE),
    _subject("courage", "Pågangsmot", msg("Test Pågangsmot"), *_ROLL),
    _subject(INITIATIVE, "Initiativ", msg("Initiative"), *_DICE),
    _subject(DAMAGE, "Skade", msg("Damage"), "bonus", opposed=True),
    _subject(HIT, "Treff", msg("Hit"), "gives"),
    _subject(TOP_FACE, "", msg("The damage die's top face"), "bonus", "gives"),
    _subject(VERN, "Vern", msg("Vern"), "bonus"),
    _subject(PIERCING, "", msg("Vern that it ignores"), "bonus"),
    _subject("reload", "Lad", msg("Reload"), "forbid"),
    _subject("pick-up", "Plukk opp", msg("Pick up"), "forbid"),
    _subject("other", "Annet", msg("Something else"), "forbid"),
    _subject(TURN_START, "", msg("The start of each round"), *_TIME),
    _subject(HOUR, "", msg("Each hour"), *_TIME),
)


def subjects(tests: Mapping[str, Row], checks: Mapping[str, Row]) -> dict[str, Subject]:
    """List the fixed subjects, each kind of test, and the group's own checks."""
    rolls = {
        row.id: Subject(
            id=row.id,
            name=row.name,
            label=row.label,
            aliases=row.aliases,
            changes=frozenset(_ROLL),
            opposed=row.id == "dodge" or row.id in checks,
        )
        for row in (*tests.values(), *checks.values())
    }
    fixed = {each.id: each for each in _FIXED}
    return fixed | {key: row for key, row in rolls.items() if key not in fixed}
