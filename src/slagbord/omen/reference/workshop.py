"""Wear, materials, recipes and extracts."""

from collections.abc import Iterator

from slagbord.core.chapters import (
    Article,
    GridRow,
    Point,
    grid,
    joined,
    labelled,
    named,
    row_of,
    term,
    terms_of,
)
from slagbord.messages import Message, msg, sentences, signed
from slagbord.omen.rules.gear_tables import ExtraEffect, Recipe
from slagbord.omen.rules.listings import describe_dose
from slagbord.omen.rules.tables import OmenRules, OmenTables

# The source runs Medicin's cells together, and gives Gift's Skadebonus no sign.
_UNCLEAR_DOSES = {
    *(("medicine", quality) for quality in ("poor", "normal", "excellent")),
    *(("poison", quality) for quality in ("normal", "excellent")),
}


def entries(rules: OmenRules) -> list[Article]:
    return [each(rules.tables) for each in (_wear, _materials, _recipes, _extracts)]


def _wear(tables: OmenTables) -> Article:
    by_face = tables.wear_roll.wear
    faces = [
        GridRow((tuple(face for face, each in enumerate(by_face, 1) if each == wear), wear))
        for wear in dict.fromkeys(by_face)
    ]
    tougher = [
        Point(labelled(term(material), joined(" ", [msg("Slitageslag"), signed(material.wear_roll_bonus)])))
        for material in tables.materials.values()
        if material.wear_roll_bonus
    ]
    ladder = sorted(tables.qualities.values(), key=lambda quality: -quality.level)
    steps = joined(" → ", [*map(term, ladder), msg("Obrukbar")])
    return Article(
        "wear",
        msg("Wear (Slitage)"),
        [Point(msg("Each Slitage lowers the quality: {steps}.", steps=steps)), *tougher],
        [grid([labelled(msg("Slitageslag"), f"1T{len(by_face)}"), msg("Slitage")], faces)],
        commands=["wear", "give", "equip", "drop"],
        rulings=["worn-bonus"],
    )


def _materials(tables: OmenTables) -> Article:
    materials = [
        row_of(
            row,
            row.hardness,
            row.price,
            (*terms_of(tables.kits, filter(None, [row.kit])), *(["Eld"] if row.needs_fire else [])),
        )
        for row in tables.materials.values()
    ]
    stations = [row_of(row, f"×{row.speed}", row.crew) for row in tables.stations.values()]
    return Article(
        "materials",
        msg("Materials and stations"),
        [
            Point(msg("Only the Medvetna can craft.")),
            Point(msg("A station must be as hard as the material. One that is too small doubles the time.")),
            Point(
                msg(
                    "A long weapon weighs {bulk} Bök more, but takes no more material.",
                    bulk=tables.crafting.long_bulk,
                )
            ),
        ],
        grids=[
            grid([msg("Material"), msg("Hårdhet"), msg("Price"), msg("Needs")], materials),
            grid([msg("Station"), msg("Speed"), msg("Workers")], stations),
        ],
        notes=["kit-types", "wardglass", "station-crew", "station-fit"],
        on_screen=False,
    )


def _recipes(tables: OmenTables) -> Article:
    rows = [
        row_of(
            recipe,
            tuple(_units(tables, recipe, weight) for weight in recipe.units),
            joined(" · ", [_resistance(tables, recipe, material) for material in recipe.resistance]),
            status="interpreted" if recipe.id == "armour" else None,
        )
        for recipe in tables.recipes.values()
    ]
    return Article(
        "recipes",
        msg("Recipes"),
        grids=[grid([msg("Item"), msg("Units"), msg("Motstånd")], rows)],
        notes=["armour-weights"],
        on_screen=False,
    )


def _units(tables: OmenTables, recipe: Recipe, weight: str) -> Message:
    only = [msg("(hard materials only)")] if recipe.textures.get(weight) == ("hard",) else []
    return joined(" ", [term(tables.weights[weight]), recipe.units[weight], *only])


def _resistance(tables: OmenTables, recipe: Recipe, material: str) -> Message:
    forms = terms_of(tables.forms, recipe.forms.get(material, ()))
    only = [joined("", ["(", forms, ")"])] if forms else []
    return joined(" ", [term(tables.materials[material]), *only, recipe.resistance[material]])


def _extracts(tables: OmenTables) -> Article:
    doses = [
        GridRow(
            (
                joined(", ", [named(extract), term(tables.qualities[quality])]),
                sentences(describe_dose(tables, dose)),
            ),
            "interpreted" if (extract.id, quality) in _UNCLEAR_DOSES else "stated",
            extract.spellings,
        )
        for extract in tables.extracts.values()
        for quality, dose in extract.doses.items()
    ]
    extras = [
        row_of(
            row,
            row.resistance,
            terms_of(tables.extracts, filter(None, [row.extract])),
            sentences(_extra(row)),
        )
        for row in tables.extra_effects.values()
    ]
    return Article(
        "extracts",
        msg("Extracts"),
        [
            Point(labelled(msg("Bök of a dose"), tables.brewing.bulk_per_dose)),
            Point(msg("Extra effects need Fördjupad kunskap."), on_screen=False),
        ],
        [
            grid([msg("Extract"), msg("Effect")], doses),
            grid(
                [msg("Extra effect"), msg("Motstånd"), msg("Only for"), msg("Effect")],
                extras,
                on_screen=False,
            ),
        ],
        commands=["dose"],
        rulings=["madness-drug"],
        notes=["drug-duration", "dose-dice", "physical-checks", "poison", "counters"],
        terms=["Extrakt"],
    )


def _extra(effect: ExtraEffect) -> Iterator[Message]:
    if effect.most_delay_hours:
        yield msg("Begins up to {hours} h later.", hours=effect.most_delay_hours)
    if effect.duration_change_hours:
        yield msg("Lasts {hours} h more or less.", hours=effect.duration_change_hours)
    if effect.taste_penalty:
        yield msg("{amount} to notice the taste.", amount=signed(-effect.taste_penalty))
    if effect.instant_divisor:
        yield msg("Deals 1/{divisor} of the dice, at once.", divisor=effect.instant_divisor)
    if effect.tires:
        yield msg("Gives Utmattning by the minute instead of Skada by the hour.")
    if effect.poison_healing_factor:
        yield msg(
            "Heals {factor} times as much, up to {rate} an hour, but only harm from poison.",
            factor=effect.poison_healing_factor,
            rate=max(effect.per_hour, default=1),
        )
    if effect.fervour:
        yield msg("{amount} Kampglöd.", amount=signed(effect.fervour))
    if effect.physical:
        yield msg("{amount} on physical checks.", amount=signed(effect.physical))
