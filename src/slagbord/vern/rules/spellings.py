"""Rewrites the other ways in which a rules file may say a thing, before it is laid over the tables."""

from contextlib import suppress
from typing import Any, TypeGuard

from slagbord.core.faults import noting, together
from slagbord.core.rules.pools import Pool
from slagbord.core.rules.tables import Row, lookup
from slagbord.errors import InputError, SlagbordError, quoted, unknown
from slagbord.messages import msg
from slagbord.vern.rules.house_rows import CASTING_TIMES
from slagbord.vern.rules.subjects import PIERCING, SHAKEN, TOP_FACE, UNAWARE, VERN
from slagbord.vern.rules.tables import TRAIT_PROPERTIES, Trait, default_rules

_PHASES = {
    key: Row(id=key, name=name)
    for key, name in (("melee", "Nærkamp"), ("ranged", "Avstandskamp"), ("magic", "Magi"))
}
_EFFECTS: dict[str, dict[str, Any]] = {
    "against_unaware": {"on": "attack", "when": {"target_state": [UNAWARE]}},
    "pierces": {"on": PIERCING},
    "top_face_damage": {"on": TOP_FACE},
    "top_face_shakes": {"on": TOP_FACE, "gives": SHAKEN},
    "vern": {"on": VERN},
    "melee_dodge": {"on": "melee-dodge"},
    "ranged_dodge": {"on": "ranged-dodge"},
}


def respelt(section: dict[str, Any]) -> dict[str, Any]:
    """Turn a trait's table of `effects` into a list, and take dice for numbers and terms for ids."""
    faults: list[SlagbordError] = []
    for name, row in _rows(section, "traits"):
        if isinstance(row.get("effects"), dict) and "on" not in row["effects"]:
            _list_effects(row, lookup(default_rules().tables.traits, name), f"traits.{name}.effects", faults)
    for _, row in _rows(section, "weapons"):
        with suppress(KeyError, ValueError):
            row.setdefault("die", Pool.of(str(row["damage"])).sides)
    for _, row in _rows(section, "spells"):
        if time := lookup(CASTING_TIMES, str(row.get("time"))):
            row["time"] = time.id
    for _, row in _rows(section, "checks"):
        row |= {"phase": phase.id} if (phase := lookup(_PHASES, str(row.get("phase")))) else {}
        for result in filter(_is_table, map(row.get, ("success", "failure", "defended"))):
            for what in filter(_is_table, map(result.get, ("actor", "target"))):
                for key in ("damage", "healing"):
                    if isinstance(what.get(key), str):
                        what[f"{key}_dice"] = what.pop(key)
    if faults:
        raise together(faults)
    return section


def _is_table(value: object) -> TypeGuard[dict[str, Any]]:
    return isinstance(value, dict)


def _rows(section: dict[str, Any], table: str) -> list[tuple[str, dict[str, Any]]]:
    rows = section.get(table)
    return [each for each in rows.items() if isinstance(each[1], dict)] if isinstance(rows, dict) else []


def _list_effects(row: dict[str, Any], printed: Trait | None, at: str, faults: list[SlagbordError]) -> None:
    """Each key of the table changes one thing, and the printed trait keeps the rest."""
    effects = (
        [each.model_dump(mode="json", exclude_defaults=True) for each in printed.effects] if printed else []
    )
    for key, value in row["effects"].items():
        with noting(faults):
            if key in TRAIT_PROPERTIES:
                row[key] = value
                continue
            if key not in _EFFECTS:
                raise unknown(msg("Key"), key, [*TRAIT_PROPERTIES, *_EFFECTS], f"{at}.{key}")
            shape = _EFFECTS[key]
            if type(value) is not (bool if "gives" in shape else int):
                fix = msg("Give true or false.") if "gives" in shape else msg("Give a whole number.")
                refusal = msg("“{given}” will not do. {fix}", given=quoted(value), fix=fix)
                raise InputError(refusal, f"{at}.{key}")
            effects = [each for each in effects if each | {"bonus": 0} != shape | {"bonus": 0}]
            effects += [shape if "gives" in shape else shape | {"bonus": value}] if value else []
    row["effects"] = effects
