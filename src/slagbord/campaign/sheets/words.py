"""A sheet's keys and fixed words in the language of whoever will read the spreadsheet."""

from collections.abc import Mapping
from typing import Any

from slagbord.core.spelling import COMMON_TERMS, KIND_TERMS, Terms, word_for
from slagbord.core.world import Body

_ANSWERS: Terms = {"yes": "ja", "no": "nej, nei"}


def worded(sheet: Body, terms: Mapping[str, Terms], language: str) -> Body:
    """`terms` is the game's `SheetForms.terms`. Only words that an import knows are used."""
    if language == "en":
        return sheet
    fixed = {"list": terms.get("", {})} if "owner" in sheet else {"kind": KIND_TERMS}
    words = {key: word_for(sheet[key], known, language) for key, known in fixed.items() if key in sheet}
    return _table(sheet | words, sheet.get("list", ""), terms, language)


def _table(table: Body, place: str, terms: Mapping[str, Terms], language: str) -> Body:
    def inner(value: Any, key: str) -> Any:
        if isinstance(value, bool):
            return word_for("yes" if value else "no", _ANSWERS, language)
        if place or key not in terms:
            return value
        if isinstance(value, list):
            return [inner(each, key) for each in value]
        return _table(value, key, terms, language) if isinstance(value, dict) else value

    known = {**terms.get(place, {}), **COMMON_TERMS}
    return {word_for(key, known, language): inner(value, key) for key, value in table.items()}
