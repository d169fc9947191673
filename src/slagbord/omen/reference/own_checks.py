"""Words who can use a group's own check, and what its results do to a sheet."""

from collections.abc import Iterator

from slagbord.core.chapters import Point, joined, labelled, term
from slagbord.core.effects.wording import duration_text
from slagbord.messages import Argument, Message, msg, signed, verbatim
from slagbord.omen.rules.impacts import CheckDefence, Impact
from slagbord.omen.rules.tables import CheckResult, CheckRow, OmenTables

_WORN = {
    "weapon": msg("Weapon"),
    "armour": msg("Armour"),
    "shield": msg("Shield"),
    "random": msg("A random item"),
}


def use_of(tables: OmenTables, row: CheckRow) -> Iterator[Point]:
    if row.spell:
        yield Point(msg("It is a spell: effects on Kraft and Motstå kraft count."))
    if row.requires:
        yield Point(labelled(msg("Needs"), term(tables.skills[row.requires])))
    if row.cost is not None:
        yield Point(labelled(verbatim("Handlingspoäng"), row.cost))
    if row.while_down:
        yield Point(msg("One who is Sänkt can roll it too."))
    if row.most_targets > 1:
        yield Point(labelled(msg("Most targets"), row.most_targets))
        yield Point(msg("One roll counts for all targets, against the best defence among them."))
    if row.most_targets and (row.range == "melee" or row.metres):
        yield Point(labelled(msg("Range"), "Närstrid" if row.range == "melee" else f"{row.metres} m"))
    if row.defence and (parts := list(_defence(tables, row.defence))):
        yield Point(labelled(msg("Motstå kraft") if row.spell else msg("Defence"), joined(" + ", parts)))


def impacts_of(tables: OmenTables, result: CheckResult) -> Iterator[Message]:
    for side, impact in ((msg("Target"), result.target), (msg("The one who rolls"), result.actor)):
        if impact and (parts := tuple(_impact(tables, impact))):
            yield labelled(side, parts)


def _defence(tables: OmenTables, defence: CheckDefence) -> Iterator[Argument]:
    if defence.base:
        yield defence.base
    if defence.attribute:
        yield term(tables.attributes[defence.attribute])
    if defence.skill:
        yield joined("", [tables.roll.skill_bonus, " (", term(tables.skills[defence.skill]), ")"])
    if defence.standing:
        yield msg("the best standing defence")


def _impact(tables: OmenTables, impact: Impact) -> Iterator[Message]:
    def amount(name: str, written: int | str) -> Message:
        return joined(" ", [tables.effects[name].title, str(written).replace("d", "T")])

    if impact.damage_dice:
        yield amount("damage_dice", impact.damage_dice)
        if impact.damage_bonus:
            yield msg("Skadebonus {bonus}", bonus=signed(impact.damage_bonus))
    amounts = {"strain": impact.strain, "damage": impact.damage, "fatigue": impact.fatigue}
    yield from (amount(*each) for each in (amounts | {"healed": impact.healing}).items() if each[1])
    if impact.wear:
        yield joined("", [amount("wear", impact.wear), " (", _WORN[impact.wear_on], ")"])
    if impact.bleeding:
        yield tables.bleedings[impact.bleeding].title
    if impact.gives:
        row = tables.conditions[impact.gives]
        yield joined(" ", [term(row), *filter(None, [duration_text(impact.lasts or row.lasts)])])
    if impact.removes:
        yield msg("no longer {condition}", condition=term(tables.conditions[impact.removes]))
