"""Weapons, their Holdbarhet and traits, and armours."""

from dataclasses import replace

from slagbord.core.chapters import (
    Article,
    GridRow,
    RuleTable,
    grid,
    in_force,
    joined,
    labelled,
    named,
    row_of,
    term,
    terms_of,
)
from slagbord.core.effects.wording import effect_text
from slagbord.core.rules.tables import Status
from slagbord.messages import Message, msg, sentences
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.tables import Trait, VernRules, VernTables, WeaponType, default_rules

# The source puts these in no category, and gives light weapons and shields only a span of Holdbarhet.
_UNPLACED = {"staff", "club", "morning-star", "flail", "battleaxe", "rapier"}
_SPANS = {"light", "shield"}
_MISPRINTED = {"longbow"}
_TRAIT_EFFECTS = {
    "throwable": msg("Can be thrown within its range, and then leaves the hand."),
    "versatile": msg("Rolls its larger die when held in two hands."),
    "reloads": msg("Takes an action to reload."),
    "reaches": msg("Can strike from behind an ally."),
    "ignores_guard": msg("Ignores what the target gains from blocking and parrying."),
    "shield_wear": msg("Slitasje on the target's shield"),
    "takes_wear": msg("Takes Slitasje before the armour does."),
}


def entries(rules: VernRules) -> list[Article]:
    tables = rules.tables
    columns = [msg("Weapon"), msg("Damage"), msg("Type"), msg("Hands"), msg("Range"), msg("Attribute")]
    columns += [msg("Makt"), msg("Traits"), msg("Rarity")]
    armours = [
        row_of(row, row.vern, term(kind), kind.steps, kind.agility)
        for row in tables.armours.values()
        for kind in [tables.armour_classes[row.armour_class]]
    ]
    traits = [_trait(rules, row) for row in tables.traits.values()]
    keys = [
        grid(
            [title, msg("Meaning")],
            [GridRow((term(row), row.title), row.status, row.spellings) for row in rows],
        )
        for title, rows in (
            (msg("Range"), tables.ranges.values()),
            (msg("Type"), tables.damage_types.values()),
        )
    ]
    return [
        Article(
            "weapons",
            msg("Weapons"),
            grids=[grid(columns, [_weapon(tables, row) for row in tables.weapons.values()]), *keys],
            commands=["give", "equip", "drop", "use-up", "pick-up", "reload"],
            notes=["requirement", "grip", "spare-weapons", "shields", "labels"],
            terms=["Våpen"],
        ),
        Article(
            "durability",
            msg("Holdbarhet"),
            grids=[_durability(rules)],
            notes=["durability", "categories"],
            terms=["durability"],
        ),
        Article(
            "armours",
            msg("Armours"),
            [in_force(rules, "armour-penalty")],
            [grid([msg("Armour"), msg("Vern"), msg("Class"), msg("Skritt"), msg("S.Mod")], armours)],
            notes=["steps"],
            terms=["Rustning"],
        ),
        Article(
            "traits",
            msg("Weapon traits"),
            [in_force(rules, "trait-effects")],
            [grid([msg("Trait"), msg("Effect")], traits)],
            status="assumed",
            terms=["Våpentrekk"],
        ),
    ]


def _weapon(tables: VernTables, row: WeaponType) -> GridRow:
    return row_of(
        row,
        row.damage_text,
        joined("/", terms_of(tables.damage_types, row.damage_types)),
        "1/2" if row.two_handed_die else row.hands,
        joined("–", terms_of(tables.ranges, row.range)) if row.range else None,
        terms_of(tables.tests, row.attributes),
        row.requirement,
        terms_of(tables.traits, row.traits),
        term(tables.rarities[row.rarity]),
        status="interpreted" if row.id in _MISPRINTED else None,
    )


def _durability(rules: VernRules) -> RuleTable:
    tables, printed = rules.tables, default_rules()
    groups: dict[tuple[str, int | None, Status], list[WeaponType]] = {}
    for row in tables.weapons.values():
        status: Status = "interpreted" if row.id in _UNPLACED or row.category in _SPANS else "stated"
        weapon = Weapon.of(rules, row.id)
        if row.id not in printed.tables.weapons:
            status = "house-rule"
        groups.setdefault((row.category, weapon.durability, status), []).append(row)
    order = list(tables.categories)
    rows = [
        GridRow((named(tables.categories[category]), durability, tuple(map(term, members))), status)
        for (category, durability, status), members in sorted(
            groups.items(), key=lambda group: order.index(group[0][0])
        )
    ]
    return grid([msg("Category"), msg("Holdbarhet"), msg("Weapons")], rows)


def _trait(rules: VernRules, trait: Trait) -> GridRow:
    printed, workings = default_rules().tables.traits.get(trait.id), _workings(rules, trait)
    told = [trait.text, *(effect_text(each, rules.tables) for each in trait.effects)]
    if printed is None:
        told = [trait.text, *workings]
    elif printed.text == trait.text and _workings(rules, printed) != workings:
        # The printed wording would give the old numbers.
        told = workings or [msg("It has no effect in play.")]
    elif printed.text == trait.text:
        told = [trait.text]
    text = joined(" · ", told)
    if trait.always or rules.option("trait-effects") == "on":
        return row_of(trait, text)
    idle = row_of(trait, sentences([msg("Not in use:"), text]))
    return replace(idle, in_book=(named(trait), msg("It has no effect in play.")))


def _workings(rules: VernRules, trait: Trait) -> list[Message]:
    values = {label: getattr(trait, key) for key, label in _TRAIT_EFFECTS.items()}
    told = [label if value is True else labelled(label, value) for label, value in values.items() if value]
    return told + [effect_text(each, rules.tables) for each in trait.effects]
