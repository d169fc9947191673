"""Puts a sheet's keys and fixed words in the language of whoever will read the spreadsheet."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from slagbord.campaign.exchange.sheets import WrittenSheet
from slagbord.campaign.exchange.text_files import with_source
from slagbord.core.rules.tables import folded
from slagbord.core.state.spelling import COMMON_TERMS, KIND_TERMS, Terms, listed, word_for
from slagbord.core.state.world import Body
from slagbord.errors import SlagbordError, quoted

_ANSWERS: Terms = {"yes": "ja", "no": "nej, nei"}


def worded(sheet: Body, terms: Mapping[str, Terms], language: str) -> Body:
    """Translate a sheet into words that an import knows. `terms` is the game's `SheetForms.terms`."""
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


@contextmanager
def naming_sheet(sheet: WrittenSheet, terms: Mapping[str, Terms]) -> Iterator[None]:
    """Put the sheet's place before any error, and call the key at fault what the sheet calls it."""
    try:
        yield
    except SlagbordError as error:
        told, written = error.message, error.field and _as_written(error.field, sheet, terms)
        if written:
            args = tuple(
                (name, quoted(written) if name in ("what", "key") and value == error.field else value)
                for name, value in told.args
            )
            told = replace(told, args=args)
        raise type(error)(with_source(sheet.source, told, written), written) from None


def _as_written(field: str, sheet: WrittenSheet, terms: Mapping[str, Terms]) -> str:
    steps, place = field.split("."), ""
    if sheet.role == "gear" and len(steps) > 1:
        steps, place = steps[-1:], steps[0]
    inner: object = sheet.values
    path = []
    for step in steps:
        if isinstance(inner, list):
            inner = {str(number): each for number, each in enumerate(inner, 1)}
        table = inner if isinstance(inner, dict) else {}
        names = {folded(word) for word in listed({**COMMON_TERMS, **terms.get(place, {})}.get(step))}
        path.append(next((key for key in table if folded(key) in names and step not in table), step))
        inner, place = table.get(path[-1]), place or step
    return field if path == steps else ".".join(path)
