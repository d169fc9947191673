"""Lists what an effect in OMEN can be on, and the circumstances that it can depend on."""

from collections.abc import Mapping

from slagbord.core.effects.model import ANY_ROLL, DAMAGE, HIT, HOUR, TURN_START, Change
from slagbord.core.effects.vocabulary import CHANGES, Subject
from slagbord.core.rules.tables import Row
from slagbord.messages import Message, msg, verbatim

PHYSICAL, ANY_SPELL = "physical", "any-spell"
THROWN, UNARMED = "thrown", "unarmed"
MELEE, RANGED, NEAR, FAR, LONG_SHOT = "melee", "ranged", "near", "far", "long-shot"
AIMING, BYSTANDER = "aiming", "bystander"

_ON_A_CHECK: frozenset[Change] = frozenset({"bonus", "advantage", "disadvantage", "forbid"})
_ON_AN_ACTION: frozenset[Change] = frozenset({"cost", "forbid"})
_OVER_TIME: frozenset[Change] = frozenset({"damage", "healing", "gives"})
_AGAINST_NOBODY = {
    "check",
    "craft",
    "brew",
    "repair",
    "mobility",
    "sense",
    "information",
    "track",
    "lockpick",
}

CHANGE_NAMES: Mapping[Change, Message] = {
    **CHANGES,
    "advantage": msg("Fördel"),
    "disadvantage": msg("The opponent's Fördel"),
    "damage": msg("Skada"),
    "points": verbatim("Handlingspoäng"),
}


def _by_id(*rows: Row) -> dict[str, Row]:
    return {row.id: row for row in rows}


WAYS_TO_FIGHT = _by_id(
    Row(id=THROWN, name="Kastad", label=msg("Thrown")),
    Row(id=UNARMED, name="Obeväpnad", label=msg("Unarmed")),
)
RANGES = _by_id(
    Row(id=MELEE, name="Närstrid"),
    Row(id=RANGED, name="Avstånd", label=msg("Any shot or throw")),
    Row(id=NEAR, name="Nära", label=msg("A shot at the shortest distance")),
    Row(id=FAR, name="Långt", label=msg("A shot beyond the shortest distance")),
    Row(id=LONG_SHOT, name="Långskott"),
)
STATES = _by_id(
    Row(id="unhurt", name="Oskadd", label=msg("Unhurt")),
    Row(id="wounded", name="Skadad", label=msg("Wounded (Skadad)")),
    Row(id="down", name="Sänkt", label=msg("Down (Sänkt)")),
    Row(id="bleeding", name="Blodförlust"),
    Row(id="armoured", name="Rustad", label=msg("In armour")),
    Row(id="shielded", name="Sköld", label=msg("Carrying a shield")),
    Row(id="sleeping", name="Sover", label=msg("Sleeping")),
    Row(id=AIMING, name="Siktar", label=msg("Attacking with Manöver or Sikta")),
    Row(id=BYSTANDER, name="Vådaträffad", label=msg("Hit by a stray shot")),
)
"""What follows from a sheet or from an attack, and so is never given or removed."""


def light_words(light: str | None) -> tuple[str, ...]:
    """List the words that hold in a light. With the sun in one's eyes it is also bright."""
    return ("glare", "bright") if light == "glare" else (light,) if light else ()


def subjects(checks: Mapping[str, Row], actions: Mapping[str, Row]) -> dict[str, Subject]:
    found = [
        Subject(id=ANY_ROLL, label=msg("Every check"), changes=_ON_A_CHECK, opposed=True),
        Subject(id=PHYSICAL, label=msg("Physical checks"), changes=_ON_A_CHECK, opposed=True),
        *(
            _subject(
                row, _ON_A_CHECK | (_ON_AN_ACTION if key in actions else set()), key not in _AGAINST_NOBODY
            )
            for key, row in checks.items()
        ),
        Subject(id=ANY_SPELL, name="Kraft", label=msg("Spells (Kraft)"), changes=_ON_A_CHECK, opposed=True),
        Subject(
            id=DAMAGE,
            name="Skadebonus",
            label=msg("Damage dice"),
            changes=frozenset({"bonus", "advantage"}),
            opposed=True,
        ),
        Subject(
            id=HIT, name="Träff", label=msg("A hit that hurts"), changes=frozenset({"gives"}), opposed=True
        ),
        Subject(id=TURN_START, label=msg("The start of each turn"), changes=_OVER_TIME | {"points"}),
        Subject(id=HOUR, label=msg("Each hour"), changes=_OVER_TIME),
        *(_subject(row, _ON_AN_ACTION, False) for key, row in actions.items() if key not in checks),
    ]
    return {each.id: each for each in found}


def _subject(row: Row, changes: frozenset[Change], opposed: bool) -> Subject:
    return Subject(
        id=row.id, name=row.name, label=row.label, aliases=row.aliases, changes=changes, opposed=opposed
    )
