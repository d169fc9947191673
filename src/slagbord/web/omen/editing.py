"""What the editor of house rules offers in OMEN."""

from collections.abc import Callable

from slagbord.core.actions.run import Run
from slagbord.core.effects.model import EffectSource
from slagbord.core.rules.references import RefersTo
from slagbord.core.rules.tables import Row
from slagbord.messages import Message, msg, verbatim
from slagbord.omen.rules.tables import CheckRow, OmenTables
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.procedures import order
from slagbord.omen.tabletop.state.fight import Combatant
from slagbord.web.editor.offers import (
    AT_BEARER,
    AT_FOE,
    FOE,
    OWN,
    Editing,
    Example,
    Offer,
    Trial,
    pair,
)

_BODY = {"combat": 3, "health": 10, "weapons": [{"name": "Svärd", "bonus": 3}]}
# Against no defence nearly every blow is a VL, so a bonus would seem to be worth nothing.
_GUARD = {"defence": 6}
_BLOW_AT_FOE, _BLOW_AT_BEARER = {**AT_FOE, **_GUARD}, {**AT_BEARER, **_GUARD}
_BLOW, _DEGREES = ("strain",), ("degrees",)
_BOW = [{"name": "Båge", "kind": "ranged-weapon", "bonus": 3}]


def _carried_as(field: str) -> Callable[[Row | None, EffectSource, OmenTables], Example]:
    """Weigh blows both ways, and the checks that a row's effects are on."""

    def example(row: Row | None, written: EffectSource, tables: OmenTables) -> Example:
        subjects = dict.fromkeys(effect.on for effect in written.effects)
        checks = [
            check
            for key, check in tables.checks.items()
            if (key in subjects or check.skill == written.id) and key not in ("melee", "ranged")
        ]
        trials = [Trial(check.title, check.id, OWN, _DEGREES) for check in checks]
        armed = row if field == "weapons" and row else written
        shoots = getattr(armed, "kind", "") == "ranged-weapon" or (
            field != "weapons" and "ranged" in subjects
        )
        if field != "armour" or subjects:
            command, fields = ("ranged", AT_FOE) if shoots else ("melee", _BLOW_AT_FOE)
            trials.append(Trial(msg("The bearer attacks"), command, fields, _BLOW))
        if field != "weapons" or subjects:
            trials.append(Trial(msg("The bearer is attacked"), "melee", _BLOW_AT_BEARER, _BLOW))
        carried: dict[str, object] = {"weapons": _BOW} if shoots else {}
        if row and field == "conditions":
            return Example(pair(_BODY, **carried), trials, [("condition", OWN | {"name": row.id})])
        if row:
            carried[field] = row.name if field == "armour" else [row.name]
        return Example(pair(_BODY, **carried), trials)

    return example


def _check(row: CheckRow | None, written: Row, tables: OmenTables) -> Example:
    if row is None:
        return Example([], [])
    trial = Trial(msg("With nothing added"), row.id, AT_FOE if row.most_targets else OWN)
    return Example(pair(_BODY, skills=[row.requires] if row.requires else []), [trial])


def _monster(row: Row | None, written: Row, tables: OmenTables) -> Example:
    if row is None:
        return Example([], [])
    trials = [
        Trial(msg("It attacks"), "melee", _BLOW_AT_BEARER, _BLOW),
        Trial(msg("It is attacked"), "melee", _BLOW_AT_FOE, _BLOW),
    ]
    return Example([pair(_BODY)[0], {"name": FOE, "like": row.id}], trials, bearer=FOE)


def _pass_round(world: OmenWorld, run: Run, bearer: OmenCharacter) -> dict[Message, int]:
    order.begin_turn(world, run, fighter := Combatant(id=bearer.id), bearer)
    order.end_turn(world, run, bearer.id)
    return {verbatim("Handlingspoäng"): fighter.points}


EDITING = Editing(
    pass_round=_pass_round,
    about=msg(
        "Both have Kamp 3, a weapon with bonus 3 and no armour to begin with. A blow meets a defence of 6."
    ),
    offers=(
        Offer("weapons", msg("Weapons"), msg("New weapon"), _carried_as("weapons"), {"bonus": 3}),
        Offer("armours", msg("Armours"), msg("New armour"), _carried_as("armour"), {"armour": 1}),
        Offer("items", msg("Items"), msg("New item"), _carried_as("items")),
        Offer("skills", msg("Skills and talents"), msg("New talent"), _carried_as("skills")),
        Offer("conditions", msg("Conditions"), msg("New condition"), _carried_as("conditions")),
        Offer(
            "checks",
            msg("Checks and spells"),
            msg("New check or spell"),
            _check,
            labels={"range": msg("Range"), "cost": msg("Handlingspoäng")},
        ),
        Offer("monsters", msg("Monsters"), msg("New monster"), _monster),
    ),
    labels={
        "material": msg("Material"),
        "weight": msg("Weight"),
        "bulk": msg("Bök"),
        "kind": msg("Kind"),
        "bonus": msg("Bonus"),
        "damage_bonus": msg("Skadebonus"),
        "long": msg("A long weapon"),
        "form": msg("Kind of ranged weapon"),
        "range": msg("Range in metres"),
        "armour": msg("Rustningsvärde"),
        "attribute": msg("Attribute"),
        "skill": msg("Skill"),
        "skill.any": msg("Any"),
        "training": msg("Harder without this skill"),
        "gear": msg("Gear"),
        "gear_needs_time": msg("Gear helps only when time is taken"),
        "physical": msg("Physical"),
        "remark": msg("Description"),
        "modifiers": msg("What sets the Motstånd"),
        "complications": msg("Complications"),
        "results": msg("Results"),
        "spell": msg("It is a spell"),
        "requires": msg("Only with this talent"),
        "targets": msg("Number of targets"),
        "range.melee": msg("Melee"),
        "range.ranged": msg("Ranged"),
        "metres": msg("Range in metres"),
        "defence": msg("Defence"),
        "base": msg("Motstånd"),
        "standing": msg("Gard and other defences count"),
        "while_down": msg("Also for one who is Sänkt"),
        "damage_dice": msg("Skadetärningar"),
        "strain": msg("Påfrestning"),
        "damage": msg("Skada"),
        "fatigue": msg("Utmattning"),
        "wear": msg("Slitage"),
        "wear_on": msg("Slitage falls on"),
        "wear_on.weapon": msg("Weapon"),
        "wear_on.armour": msg("Armour"),
        "wear_on.shield": msg("Shield"),
        "wear_on.random": msg("Random gear"),
        "bleeding": msg("Blodförlust"),
        "removes": msg("Ends a condition"),
        "results.text": msg("What happens"),
        "health": msg("Hälsa"),
        "attributes": msg("Attributes"),
        "skills": msg("Skills and talents"),
        "weapons": msg("Weapons"),
        "count": msg("Antal"),
        "sentient": msg("Medveten, and so able to craft"),
        "size": msg("Storlek"),
    },
    text_only=frozenset({"take_time", "no_time", "results.effects", "rolls", "second_chance"}),
    lists={"weapons": RefersTo("weapons")},
)
