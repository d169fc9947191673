"""OMEN's tables, arranged for looking things up."""

from collections.abc import Iterator

from slagbord.core.game import Listing
from slagbord.messages import Argument, Message, msg, sentences, signed
from slagbord.omen.rules.gear_tables import Amount, Dose
from slagbord.omen.rules.tables import OmenRules, OmenTables

Rows = list[dict[str, Argument | None]]


def _materials(rules: OmenRules) -> Rows:
    kits = rules.tables.kits
    return [
        {
            "id": row.id,
            "name": row.name,
            "hardness": row.hardness,
            "price": row.price,
            "kit": kits[row.kit].name if row.kit else None,
            "fire": row.needs_fire,
        }
        for row in rules.tables.materials.values()
    ]


def _recipes(rules: OmenRules) -> Rows:
    return [
        {
            "id": recipe.id,
            "name": recipe.name,
            "material": material,
            "resistance": resistance,
            "weight": weight,
            "units": recipe.units[weight],
        }
        for recipe in rules.tables.recipes.values()
        for material, resistance in recipe.resistance.items()
        for weight in recipe.weights_in(rules.tables.materials[material])
    ]


def _extracts(rules: OmenRules) -> Rows:
    return [
        {
            "id": extract.id,
            "name": extract.name,
            "quality": quality,
            "effect": sentences(describe_dose(rules.tables, dose)),
        }
        for extract in rules.tables.extracts.values()
        for quality, dose in extract.doses.items()
    ]


def _extra_effects(rules: OmenRules) -> Rows:
    return [
        {"id": row.id, "name": row.name, "resistance": row.resistance, "extract": row.extract}
        for row in rules.tables.extra_effects.values()
    ]


def describe_dose(tables: OmenTables, dose: Dose) -> Iterator[Message]:
    if dose.heals:
        yield msg("Heals {amount} Skada, 1 an hour.", amount=dose.heals)
    if dose.healing_cap:
        yield msg("Läkningstak {amount} for a day.", amount=signed(dose.healing_cap))
    if dose.fervour:
        yield msg("{amount} Kampglöd.", amount=_notation(dose.fervour))
    if dose.gives:
        yield msg("{condition} while it works.", condition=tables.conditions[dose.gives].title)
    if dose.damage:
        yield msg("{amount} Skada.", amount=_notation(dose.damage))
    if dose.sense:
        yield msg("{amount} on Kraft and Förnimma.", amount=_notation(dose.sense))
    if dose.physical:
        yield msg("{amount} on physical checks and Motstå kraft.", amount=signed(dose.physical))
    if dose.poison_dice:
        yield msg(
            "{dice} damage dice with Skadebonus {bonus}, dealt at up to {rate} an hour.",
            dice=dose.poison_dice,
            bonus=signed(dose.poison_bonus),
            rate=max(dose.per_hour),
        )


def _notation(amount: Amount) -> str:
    dice = f"{amount.count}T{amount.sides}" if amount.count else ""
    return dice + (signed(amount.plus) if amount.plus else "")


_NAMED = {"id": msg("Id"), "name": msg("Name")}

LISTINGS: dict[str, Listing[OmenTables]] = {
    "materials": Listing(
        msg("List the materials"),
        _NAMED | {"hardness": msg("Hårdhet"), "price": msg("Price"), "kit": msg("Kit"), "fire": msg("Fire")},
        _materials,
        terms=("Material",),
    ),
    "recipes": Listing(
        msg("List the recipes"),
        _NAMED
        | {
            "material": msg("Material"),
            "resistance": msg("Motstånd"),
            "weight": msg("Weight"),
            "units": msg("Units"),
        },
        _recipes,
    ),
    "extracts": Listing(
        msg("List the extracts"),
        _NAMED | {"quality": msg("Quality"), "effect": msg("Effect")},
        _extracts,
        terms=("Extrakt",),
    ),
    "extra-effects": Listing(
        msg("List the extra effects of extracts"),
        _NAMED | {"resistance": msg("Motstånd"), "extract": msg("Only for")},
        _extra_effects,
        terms=("Extraeffekter",),
    ),
}
