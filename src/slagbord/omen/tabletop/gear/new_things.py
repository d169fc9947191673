"""Reads what the game master gives, such as “Yxa +3, 3 Järn”, in the short forms of a sheet."""

from collections.abc import Mapping
from typing import Any

from slagbord.core.model import validated
from slagbord.core.rules.tables import lookup
from slagbord.core.state.belongings import split_count
from slagbord.core.state.spelling import listed
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.omen.rules.tables import OmenTables
from slagbord.omen.sheet.items import ARMOUR, ExtractStock, Item, MaterialStock
from slagbord.omen.sheet.reading import (
    bonus_as_armour,
    kind_of_loose_item,
    read_item,
    split_bonus,
)

Belonging = Item | MaterialStock | ExtractStock


def new_things(
    tables: OmenTables, written: str, count: int, quality: str, values: Mapping[str, Any]
) -> list[Belonging]:
    """Make each thing in a list with commas. `values` are keys of an item, and hold for all of them."""
    return [new_thing(tables, each, count, quality, values) for each in listed(written) or [written]]


def new_thing(
    tables: OmenTables, written: str, count: int, quality: str, values: Mapping[str, Any]
) -> Belonging:
    name, several = split_count(written)
    amount = count * (1 if several is None else several)
    if not values and (material := lookup(tables.materials, name)):
        return validated(MaterialStock, {"material": material.id, "quality": quality, "units": amount})
    if not values and (extract := lookup(tables.extracts, name)):
        return validated(ExtractStock, {"extract": extract.id, "quality": quality, "doses": amount})
    if count > 1:
        raise InputError(msg("Only materials and extracts are counted. Give items one at a time."), "count")
    item = {**split_bonus(written), "quality": quality, **values}
    usual_kind = ARMOUR if item.get("armour") else kind_of_loose_item(tables, item)
    return validated(Item, bonus_as_armour(read_item(tables, item, usual_kind)))
