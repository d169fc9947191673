"""Reads a sheet's keys and values as people write them: in English, Swedish or Norwegian, in any case."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel

from slagbord.core.rules.tables import folded
from slagbord.core.state.world import folded_name
from slagbord.errors import InputError, LimitError, quoted, unknown
from slagbord.messages import Argument, msg

NOTHING = "-"
"""A blank takes the default, so a dash says that there is none at all."""
MAX_ENTRIES = 200

Terms = Mapping[str, str]
"""For each key its other names, with commas: the Swedish, the Norwegian if it differs, then any more."""
LANGUAGES = ("sv", "nb", "en")

COMMON_TERMS: Terms = {
    "game": "spel, spill",
    "name": "namn, navn",
    "kind": "typ, type, sort, slag",
    "hidden": "dold, skjult",
    "absent": "frånvarande, fraværende",
    "coins": "mynt, mynter",
    "experience_points": "erfarenhetspoäng, erfaringspoeng, xp",
    "conditions": "tillstånd, tilstander, tilstand",
    "condition_terms": "varaktigheter, varigheter",
    "notes": "anteckningar, notater",
    "secret_notes": "hemliga anteckningar, hemmelige notater",
    "template": "mall, mal",
    "owner": "ägare, eier",
    "list": "lista, liste",
}
KIND_TERMS: Terms = {
    "pc": "rollperson, spillerfigur, player character, player, spelarkaraktär, spelare, rp, "
    "spillerkarakter, rollefigur, spiller, sk",
    "npc": "slp, npc, non-player character, spelledarperson, spillederkarakter, biperson, dk",
    "monster": "monster, monster, odjur, varelse, uhyre, vesen",
}
_YES = ("true", "yes", "y", "x", "1", "on", "ja", "j", "sant", "sann")
_NO = ("false", "no", "n", "0", "off", "nej", "nei", "falskt", "usann", "usant", NOTHING)
_DASHES = (NOTHING, "–", "—", "−")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")
_EXPONENT = re.compile(r"[+-]?\d([.,]\d{1,15})?[eE][+-]\d\d")
_SPACED_THOUSANDS = re.compile(r"[+−-]?\d{1,3}(\s\d{3})+")


def by_word(*vocabularies: Terms) -> dict[str, str]:
    """Each key under all its names, folded. A key's own name always means that key."""
    words = {
        folded(word): key
        for terms in vocabularies
        for key, others in terms.items()
        for word in listed(others)
    }
    return words | {folded(key): key for terms in vocabularies for key in terms}


def word_for(key: str, terms: Terms, language: str) -> str:
    """What to write for `key`. One that has no name in the language stays as it is."""
    names = listed(terms.get(key)) if language != "en" else []
    return str(names[min(LANGUAGES.index(language), len(names) - 1)]) if names else key


class Keys:
    """The keys of one kind of table: the fields of `model`, and `also` some that are not stored."""

    def __init__(self, model: type[BaseModel], *vocabularies: Terms, also: tuple[str, ...] = ()) -> None:
        self._fields = model.model_fields
        self._known = (*self._fields, *also)
        relevant = [
            {key: terms.get(key, "") for key in self._known} for terms in (COMMON_TERMS, *vocabularies)
        ]
        self._keys = by_word(*relevant)
        self._types = {key: set(_leaves(field.annotation)) for key, field in self._fields.items()}

    def key(self, written: object) -> str | None:
        return self._keys.get(folded_name(str(written)))

    def read(self, raw: Mapping[Any, Any], place: str = "") -> dict[str, Any]:
        """`raw` under its proper keys, without blanks, and with words for yes and no understood."""
        # An edit adds its term beside the stored key, and the edit must win.
        edited = all(key in raw for key in self._fields)
        found: dict[str, Any] = {}
        for written, value in raw.items():
            if (key := self.key(written)) is None:
                choices, others = ([place + each for each in names] for names in (self._known, self._keys))
                raise unknown(msg("Key"), f"{place}{written}", choices, f"{place}{written}", others)
            if value is None or (isinstance(value, str) and not value.strip()):
                continue
            if is_nothing(value) and not edited and not self._takes_dash(key):
                continue
            if key in found and not edited:
                raise InputError(
                    msg("The sheet gives {key} twice. Remove one.", key=place + key), place + key
                )
            if key not in found or written != key:
                found[key] = _typed(value, self._types.get(key, {int}), place + key)
        return found

    def _takes_dash(self, key: str) -> bool:
        """Whether a dash is a text or means none at all. For any other key it is a blank."""
        if key not in self._fields:
            return False
        types, default = self._types[key], self._fields[key].default
        plain = all(each in (int, float, str, Literal, NoneType) for each in types)
        return not plain or key == "name" or default == "" or (NoneType in types and default is not None)


def _leaves(annotation: Any) -> Iterator[Any]:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from _leaves(inner[0])
    elif origin in (list, tuple, Literal) or not inner:
        yield origin or annotation
        yield from (each for each in inner if each == NOTHING)
    else:
        for each in inner:
            yield from _leaves(each)


def _typed(value: Any, types: set[Any], place: str) -> Any:
    if bool in types:
        return yes_or_no(value, place)
    if str in types:
        return str(value) if type(value) in (int, float) else value
    if types & {int, float} and isinstance(value, str):
        return typed_number(value, place, place)
    return value


def typed_number(typed: str, label: Argument, field: str | None = None) -> str | float:
    """Read the separators in a number, and refuse one that is ambiguous. Other text is left as it is."""
    if _THOUSANDS_OR_DECIMALS.fullmatch(typed.strip()):
        refusal = msg(
            "{key}: “{given}” can mean thousands or decimals. "
            "Write thousands without a separator, or add a 0 to the decimals.",
            key=label,
            given=typed,
        )
        raise InputError(refusal, field)
    if _EXPONENT.fullmatch(typed):
        return float(typed.replace(",", "."))
    return "".join(typed.split()) if _SPACED_THOUSANDS.fullmatch(typed.strip()) else typed


def said_yes(value: object) -> bool | None:
    """Read a word for yes or no. Any other word gives None."""
    word = str(value).strip().casefold()
    return True if word in _YES else False if word in _NO or is_nothing(word) else None


def yes_or_no(value: object, place: str) -> bool:
    if (answer := said_yes(value)) is None:
        refusal = msg("{key}: “{given}” will not do. Give yes or no.", key=place, given=quoted(value))
        raise InputError(refusal, place)
    return answer


@cache
def _kinds() -> dict[str, str]:
    return by_word(KIND_TERMS)


def kind_of(written: object) -> str:
    if (kind := _kinds().get(folded(str(written)))) is None:
        raise unknown(msg("Kind"), str(written), KIND_TERMS, "kind", _kinds())
    return kind


def is_nothing(value: object) -> bool:
    return isinstance(value, str) and value.strip() in _DASHES


def listed(value: object, key: str = "", separators: str = ",;\n") -> list[Any]:
    """Make a list of a list, of one entry, or of a text with commas."""
    if value is None or is_nothing(value):
        return []
    if isinstance(value, str):
        value = [part.strip() for part in re.split(f"[{separators}]", value)]
    entries = [each for each in value if each] if isinstance(value, list | tuple) else [value]
    if len(entries) > MAX_ENTRIES:
        refusal = msg("{key} holds at most {limit} entries.", key=key or msg("A list"), limit=MAX_ENTRIES)
        raise LimitError(refusal, key or None)
    return entries


def common_values(values: dict[str, Any], game: str) -> dict[str, Any]:
    """Read what the sheets of all games share. `game` is the name of the one whose sheet this must be."""
    if folded(str(other := values.pop("game", game))) != folded(game):
        refusal = msg(
            "This sheet is for “{other}”, not {game}. Use it in that game.", other=quoted(other), game=game
        )
        raise InputError(refusal, "game")
    if "kind" in values:
        values["kind"] = kind_of(values["kind"])
    return values | {"conditions": listed(values.get("conditions"), "conditions")}
