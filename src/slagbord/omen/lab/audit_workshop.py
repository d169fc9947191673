"""Whether brewing, crafting and repair give back what they cost, and which materials are worth working."""

from fractions import Fraction
from itertools import pairwise, product
from math import inf

from slagbord.core.findings import Answer, Cell, Column, Finding, StudyTable, in_percent, undercut
from slagbord.dice.enumerating import exact
from slagbord.dice.source import Dice
from slagbord.messages import Message, msg, signed, verbatim
from slagbord.omen.lab.audit_rolls import NET_MEANS, effect
from slagbord.omen.rolls.base import with_keywords
from slagbord.omen.rolls.workshop import Brew, Craft, Repair
from slagbord.omen.rules.craft import CraftPlan
from slagbord.omen.rules.gear_tables import Material, Recipe
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.rules.wear import roll_wear
from slagbord.omen.sheet.items import ExtractStock
from slagbord.omen.tabletop.gear.doses import activated

_EXPERIENCE, _KIT = 2, 2
_WORKER = msg("The worker has Erfarenhetsbonus {base} and a kit of +{kit}.", base=_EXPERIENCE, kit=_KIT)
_BREWERS = (0, 3, 6, 9)
_CANNOT_FAIL = 100


def _strength(rules: OmenRules, extract: str, quality: str) -> Fraction:
    def points(dice: Dice) -> int:
        dose = activated(rules, dice, ExtractStock(extract=extract, quality=quality))
        return dose.left + dose.fervour + dose.sense

    return exact(points).mean()


def _brewed(rules: OmenRules, net: int, quality: str, strengths: dict[str, Fraction]) -> Fraction:
    brew = Brew(base=net, ingredient_quality=quality)
    made = sum(strengths.get(result, 0) * chance for result, chance in effect(rules, brew, "quality").items())
    return Fraction(made + effect(rules, brew, "ingredients_saved").mean() * strengths[quality])


def brewing(rules: OmenRules) -> Answer:
    tables, findings = rules.tables, []
    rows: list[tuple[Cell, ...]] = []
    verdicts: dict[bool, dict[str, Message]] = {True: {}, False: {}}
    for extract in tables.extracts.values():
        strengths = {quality: _strength(rules, extract.id, quality) for quality in extract.doses}
        for quality, strength in strengths.items():
            name = msg("{extract}, {quality}", extract=extract.title, quality=tables.qualities[quality].title)
            spent = strength * tables.brewing.ingredients_per_dose
            yields = [_brewed(rules, net, quality, strengths) for net in (*_BREWERS, _CANNOT_FAIL)]
            verdicts[max(yields) > spent][f"{extract.id}:{quality}"] = name
            rows.append((name, spent, *yields))
        for worse, better in pairwise(sorted(strengths, key=lambda key: tables.qualities[key].level)):
            if strengths[worse] > strengths[better]:
                text = msg(
                    "{extract}: {worse} gives {more} points on average, and {better} only {fewer}.",
                    extract=extract.title,
                    worse=tables.qualities[worse].title,
                    more=float(strengths[worse]),
                    better=tables.qualities[better].title,
                    fewer=float(strengths[better]),
                )
                findings.append(Finding("worse-is-stronger", text, (extract.id,)))
    for key, extra in tables.extra_effects.items():
        if extra.resistance <= 0:
            findings.append(
                Finding("free-effect", msg("{effect} adds no Motstånd.", effect=extra.title), (key,))
            )
    text = msg(
        "In {never} of {all} cases even a brewer who cannot fail gets back no more than went in.",
        never=len(verdicts[False]),
        all=len(rows),
    )
    lead = [Finding("never-pays", text, tuple(verdicts[False]))]
    if paying := verdicts[True]:
        text = msg(
            "It can pay to refine: {names}.", names=tuple(msg("“{name}”", name=n) for n in paying.values())
        )
        lead.append(Finding("pays", text, tuple(paying)))
    columns = [
        Column("ingredients", msg("Ingredients"), "text"),
        Column("spent", msg("Points put in")),
        *(Column(f"net_{net}", msg("Back at net {net}", net=signed(net))) for net in _BREWERS),
        Column("best", msg("Back at best")),
    ]
    assumptions = [
        msg("A dose is worth its mean healing, poison, Kampglöd or bonus to Förnimma, in points."),
        msg("Saved ingredients count as got back. Side effects, extra effects and Bök are left aside."),
        NET_MEANS,
    ]
    return Answer([*lead, *findings], [StudyTable("brews", msg("One brew"), columns, rows)], [], assumptions)


def _work(recipe: Recipe, material: Material, quality: str = "normal") -> Craft:
    return Craft(base=_EXPERIENCE, gear=_KIT, item=recipe.id, material=material.id, material_quality=quality)


def _workable(rules: OmenRules) -> list[tuple[Recipe, Material]]:
    tables = rules.tables
    pairs = [
        (recipe, tables.materials[key]) for recipe in tables.recipes.values() for key in recipe.resistance
    ]
    return [(recipe, material) for recipe, material in pairs if material.kit and recipe.weights_in(material)]


def _attempts(rules: OmenRules, work: Craft) -> tuple[Fraction, Fraction, Fraction | None, Fraction | None]:
    """Compute the chances of any item and of one as good as its material, then hours and units per item."""
    qualities = effect(rules, work, "quality")
    made = qualities.chance(bool)
    hours = sum(Fraction(value) * chance for value, chance in effect(rules, work, "hours").items())
    needed = with_keywords(CraftPlan(), work).completed(rules.tables).units or 1
    units = needed - effect(rules, work, "material_saved").mean()
    full = qualities.probability(work.material_quality)
    return (made, full, hours / made, units / made) if made else (made, full, None, None)


def crafting(rules: OmenRules) -> Answer:
    rows, hopeless, poor = [], {}, {}
    for recipe, material in _workable(rules):
        made, full, hours, units = _attempts(rules, _work(recipe, material))
        rows.append((recipe.title, material.title, made, full, hours, units))
        name = msg("{item} ({material})", item=recipe.title, material=material.title)
        if not full:
            hopeless[f"{recipe.id}:{material.id}"] = name
        if made < Fraction(1, 2):
            poor[f"{recipe.id}:{material.id}"] = name
    text = msg("{poor} of the {all} recipes mostly fail for this worker.", poor=len(poor), all=len(rows))
    findings = [Finding("mostly-fails", text, tuple(poor))]
    if hopeless:
        text = msg("These never reach normal quality: {names}.", names=tuple(hopeless.values()))
        findings.append(Finding("never-pays", text, tuple(hopeless)))
    columns = [
        Column("item", msg("Item"), "text"),
        Column("material", msg("Material"), "text"),
        Column("made", msg("An item is made"), "chance"),
        Column("normal", msg("Of normal quality"), "chance"),
        Column("hours", msg("Hours for each"), blank=msg("never")),
        Column("units", msg("Units for each"), blank=msg("never")),
    ]
    assumptions = [
        _WORKER,
        msg("The worker has Hantverk, normal material and no station, and makes the lightest weight."),
        msg("Finished items have no prices, so the cost is told in hours and material, failures included."),
    ]
    return Answer(findings, [StudyTable("recipes", msg("Recipes"), columns, rows)], [], assumptions)


def repair(rules: OmenRules) -> Answer:
    rows: list[tuple[int, bool, Fraction, Fraction | None, Fraction | None]] = []
    works = {}
    for wear, untrained in product((1, 2, 3), (False, True)):
        check = Repair(base=_EXPERIENCE, gear=_KIT, wear=wear, untrained=untrained)
        removed = effect(rules, check, "wear_removed")
        works[wear, untrained] = removed.chance(bool)
        spent, hours = (effect(rules, check, name).mean() for name in ("material_spent", "hours"))
        units, time = (spent / mean, hours / mean) if (mean := removed.mean()) else (None, None)
        rows.append((wear, not untrained, works[wear, untrained], units, time))
    columns = [
        Column("wear", verbatim("Slitage")),
        Column("trained", verbatim("Hantverk"), "text"),
        Column("success", msg("Some is removed"), "chance"),
        Column("units", msg("Units for each Slitage"), blank=msg("never")),
        Column("hours", msg("Hours for each Slitage"), blank=msg("never")),
    ]
    text = msg(
        "One Slitage is repaired {trained}% of the time with Hantverk, and {untrained}% without.",
        trained=in_percent(works[1, False]),
        untrained=in_percent(works[1, True]),
    )
    findings = [Finding("repair-chance", text)]
    anew = [each for pair in _workable(rules) if (each := _attempts(rules, _work(*pair))[2])]
    if anew and rows[0][4]:
        text = msg(
            "With Hantverk that takes {fix} hours on average. The quickest new item takes {make}.",
            fix=round(float(rows[0][4]), 1),
            make=round(float(min(anew)), 1),
        )
        findings.append(Finding("pays" if rows[0][4] < min(anew) else "never-pays", text, ("repair",)))
    assumptions = [
        _WORKER,
        msg("The light is good, the kit is hard enough, and a failure may be tried again."),
    ]
    return Answer(findings, [StudyTable("repairs", msg("One repair"), columns, rows)], [], assumptions)


def gear(rules: OmenRules) -> Answer:
    tables, workable = rules.tables, _workable(rules)
    materials = {material.id: material for _, material in workable}
    nets = {
        (recipe.id, material.id): _work(recipe, material).ready(rules).net for recipe, material in workable
    }
    wear = {key: exact(roll_wear, tables, key).mean() for key in materials}
    beaten = undercut(
        {
            key: [
                -inf if material.price is None else -material.price,
                material.hardness,
                -wear[key],
                *(nets.get((recipe, key), -inf) for recipe in tables.recipes),
            ]
            for key, material in materials.items()
        }
    )
    rivals = {key: tuple(materials[each].title for each in keys) for key, keys in beaten.items()}
    findings = [
        Finding(
            "dominated-material",
            msg(
                "{material} is dominated by {rivals}. Its only merit can be that a softer kit works it.",
                material=materials[key].title,
                rivals=titles,
            ),
            (key,),
        )
        for key, titles in rivals.items()
    ] or [Finding("dominated-material", msg("No material is dominated."))]
    columns = [
        Column("material", msg("Material"), "text"),
        Column("price", msg("Price")),
        Column("hardness", verbatim("Hårdhet")),
        Column("wear", msg("Mean Slitage a roll")),
        Column("dominated_by", msg("Dominated by"), "text"),
    ]
    rows = [
        (row.title, row.price, row.hardness, wear[key], rivals.get(key, ())) for key, row in materials.items()
    ]
    slow, stations = _stations(rules)
    assumption = msg("A material is judged by price, Hårdhet, wear and the Motstånd of every recipe.")
    return Answer(
        [*findings, *slow],
        [StudyTable("materials", msg("Materials"), columns, rows), stations],
        [],
        [assumption],
    )


def _stations(rules: OmenRules) -> tuple[list[Finding], StudyTable]:
    def hours(station: str | None) -> Fraction:
        return Fraction(next(iter(effect(rules, Craft(station=station), "hours").weights)))

    stations = rules.tables.stations
    speeds = {key: hours(None) / hours(key) / station.crew for key, station in stations.items()}
    slow = tuple(key for key, speed in speeds.items() if speed < 1)
    text = msg(
        "At these a worker makes less than one who works alone: {names}.",
        names=tuple(stations[key].title for key in slow),
    )
    columns = [
        Column("station", msg("Station"), "text"),
        Column("crew", msg("Crew")),
        Column("speed", msg("Speed for each worker")),
    ]
    rows = [(stations[key].title, stations[key].crew, speed) for key, speed in speeds.items()]
    return [Finding("slow-station", text, slow)] if slow else [], StudyTable(
        "stations", msg("Stations"), columns, rows
    )
