"""Puts things into a character's stock, and takes them out."""

from collections.abc import Iterable
from typing import TypeVar

from slagbord.omen.rules.tables import OmenTables
from slagbord.omen.sheet.character import OmenCharacter, unused_name
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON, ExtractStock, Item, MaterialStock

Stock = TypeVar("Stock", MaterialStock, ExtractStock)


def amount_in(stocks: Iterable[Stock]) -> int:
    return sum(stock.units if isinstance(stock, MaterialStock) else stock.doses for stock in stocks)


def with_amount(stock: Stock, amount: int) -> Stock:
    return stock.model_copy(update={"units" if isinstance(stock, MaterialStock) else "doses": amount})


def level_of(tables: OmenTables, quality: str | None) -> int:
    return tables.qualities[quality].level if quality in tables.qualities else 0


def picked(
    tables: OmenTables,
    stocks: Iterable[Stock],
    amount: int,
    at_least: str | None = None,
    *,
    best: bool = False,
) -> list[Stock]:
    """Pick up to `amount`, from the worst that will do or from the best. The result has the worst first."""
    fit = [stock for stock in stocks if level_of(tables, stock.quality) >= level_of(tables, at_least)]
    found: list[Stock] = []
    for stock in sorted(fit, key=lambda stock: level_of(tables, stock.quality), reverse=best):
        if share := min(amount - amount_in(found), amount_in([stock])):
            found.append(with_amount(stock, share))
    return found[::-1] if best else found


def restock(stocks: list[Stock], changes: Iterable[Stock], sign: int = 1) -> None:
    """Add to the stocks of the same sort, or with `sign` −1 take from them."""
    for change in changes:
        alike = [stock for stock in stocks if _sort_of(stock) == _sort_of(change)]
        place = stocks.index(alike[0]) if alike else len(stocks)
        stocks[:] = [stock for stock in stocks if stock not in alike]
        if (total := amount_in(alike) + sign * amount_in([change])) > 0:
            stocks.insert(place, with_amount(alike[0] if alike else change, total))


def _sort_of(stock: Stock) -> dict[str, object]:
    return {key: value for key, value in vars(stock).items() if key not in ("id", "units", "doses")}


def materials_of(owner: OmenCharacter, material: str | None) -> list[MaterialStock]:
    return [stock for stock in owner.materials if stock.material == material]


def ingredients_of(owner: OmenCharacter, extract: str | None) -> list[ExtractStock]:
    """List the rows of an extract. Those with extra effects come last, not to be spent by mistake."""
    return sorted(
        (stock for stock in owner.extracts if stock.extract == extract), key=lambda stock: len(stock.effects)
    )


def receive(owner: OmenCharacter, item: Item) -> Item:
    """Add an item to what a character owns. Armour is carried until it is put on."""
    item.name = unused_name(item.name, owner.gear)
    item.equipped = item.kind != "armour"
    (owner.weapons if item.kind in (MELEE_WEAPON, RANGED_WEAPON) else owner.items).append(item)
    return item


def part_with(owner: OmenCharacter, item: Item) -> None:
    if item is owner.armour:
        owner.armour = owner.donning = None
    owner.weapons = [each for each in owner.weapons if each is not item]
    owner.items = [each for each in owner.items if each is not item]
