"""What the editor of house rules offers in Vern."""

from collections.abc import Callable

from slagbord.core.actions.run import Run
from slagbord.core.effects.model import EffectSource
from slagbord.core.rules.tables import Row
from slagbord.messages import Message, msg
from slagbord.vern.rules.house_rows import CASTING_TIMES, CheckRow
from slagbord.vern.rules.tables import VernTables
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.procedures import passing_time
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.web.editor.offers import (
    AT_BEARER,
    AT_FOE,
    BEARER,
    OWN,
    Editing,
    Example,
    Offer,
    Trial,
    pair,
)

_BODY = {"might": 1, "agility": 1, "resonance": 1, "weapons": [{"name": "Våpen", "die": 6}]}
_BLOW = ("hit", "damage")


def _carried_as(field: str) -> Callable[[Row | None, EffectSource, VernTables], Example]:
    """Weigh blows both ways, and the other rolls that a row's effects are on."""

    def example(row: Row | None, written: EffectSource, tables: VernTables) -> Example:
        subjects = dict.fromkeys(effect.on for effect in written.effects)
        trials = [
            Trial(tables.tests[each].title, "test", OWN | {"kind": each, "difficulty": 12}, ("success",))
            for each in subjects
            if each in tables.tests
        ]
        if "cast" in subjects:
            trials.append(Trial(msg("A spell of Trinn 1"), "cast", OWN | {"tier": 1}, ("success",)))
        if subjects.keys() & {"test", "any-roll"}:
            trials.append(Trial(msg("A test against VG 12"), "test", OWN | {"difficulty": 12}, ("success",)))
        if field != "armour" or subjects:
            trials.append(Trial(msg("The bearer attacks"), "attack", AT_FOE, _BLOW))
        if field != "weapons" or subjects:
            trials.append(Trial(msg("The bearer is attacked"), "attack", AT_BEARER, _BLOW))
        if row and field == "conditions":
            return Example(pair(_BODY), trials, [("condition", OWN | {"name": row.id})])
        return Example(
            pair(_BODY, **{field: row.id if field == "armour" else [row.id]} if row else {}), trials
        )

    return example


def _cast(row: Row | None, written: Row, tables: VernTables) -> Example:
    if row is None:
        return Example([], [])
    trial = Trial(msg("Cast at Resonans +1"), "cast", AT_FOE | {"spell": row.name})
    return Example(pair(_BODY, spells=[row.name]), [trial])


def _check(row: CheckRow | None, written: Row, tables: VernTables) -> Example:
    if row is None:
        return Example([], [])
    fields = (AT_FOE if row.targets else OWN) | {"difficulty": row.difficulty or 12}
    return Example(pair(_BODY), [Trial(msg("With +1 in Makt, Smidighet and Resonans"), row.id, fields)])


def _monster(row: Row | None, written: Row, tables: VernTables) -> Example:
    if row is None:
        return Example([], [])
    trials = [
        Trial(msg("It attacks"), "attack", {"actor": row.name, "target": BEARER}, _BLOW),
        Trial(msg("It is attacked"), "attack", OWN | {"target": row.name}, _BLOW),
    ]
    return Example(pair(_BODY), trials, [("spawn", {"template": row.id})], row.name)


def _pass_round(world: VernWorld, run: Run, bearer: VernCharacter) -> dict[Message, int]:
    passing_time.start_round(world, run, [bearer])
    passing_time.end_round(run, [bearer])
    return {}


EDITING = Editing(
    pass_round=_pass_round,
    about=msg("Both have +1 in Makt, Smidighet and Resonans, a d6 weapon and no armour to begin with."),
    offers=(
        Offer(
            "weapons",
            msg("Weapons"),
            msg("New weapon"),
            _carried_as("weapons"),
            {"category": "normal", "hands": 1, "attributes": ["might"], "die": 6, "rarity": "common"},
            {"damage": msg("Or dice, such as 2d6+1")},
        ),
        Offer("armours", msg("Armours"), msg("New armour"), _carried_as("armour"), {"vern": 1}),
        Offer("talents", msg("Talents"), msg("New talent"), _carried_as("talents")),
        Offer("conditions", msg("Conditions"), msg("New condition"), _carried_as("conditions")),
        Offer(
            "spells",
            msg("Spells"),
            msg("New spell"),
            _cast,
            labels={"damage": msg("Damage dice, such as 2d6"), "healing": msg("Healing dice")},
        ),
        Offer("checks", msg("Checks"), msg("New check"), _check),
        Offer(
            "monsters",
            msg("Monsters"),
            msg("New monster"),
            _monster,
            {"hp": 10},
            {"damage": msg("Die of its natural attack"), "vern": msg("Natural Vern")},
        ),
    ),
    labels={
        "category": msg("Category"),
        "hands": msg("Hands"),
        "range": msg("Range"),
        "range.1": msg("From"),
        "range.2": msg("To"),
        "attributes": msg("Attributes"),
        "die": msg("Sides of the damage die"),
        "two_handed_die": msg("Sides in two hands"),
        "damage_types": msg("Damage types"),
        "traits": msg("Traits"),
        "requirement": msg("Makt needed"),
        "durability": msg("Holdbarhet"),
        "rarity": msg("Rarity"),
        "armour_class": msg("Class"),
        "vern": msg("Vern"),
        "until_test": msg("Ends with the bearer’s next test"),
        "tier": msg("Trinn"),
        "time": msg("Casting time"),
        **{f"time.{key}": row.title for key, row in CASTING_TIMES.items()},
        "ignores_vern": msg("Vern does not apply"),
        "helpful": msg("Meant for the caster's own side"),
        "test": msg("What is tested"),
        "difficulty": msg("Difficulty (VG)"),
        "targets": msg("Number of targets"),
        "defence": msg("Defence"),
        "defence_difficulty": msg("VG of the defence"),
        "phase": msg("Phase in a fight"),
        "phase.melee": msg("Melee"),
        "phase.ranged": msg("Ranged"),
        "phase.magic": msg("Magic"),
        "courage_cost": msg("Cost in Pågangsmot"),
        "success": msg("Success"),
        "failure": msg("Failure"),
        "defended": msg("The defence holds"),
        "damage_dice": msg("Damage dice, such as 2d6"),
        "healing_dice": msg("Healing dice"),
        "courage": msg("Pågangsmot"),
        "weapon_wear": msg("Slitasje on the weapon"),
        "armour_wear": msg("Slitasje on the armour"),
        "hp": msg("HP"),
        "hit_difficulty": msg("VG to hit"),
        "dodge_difficulty": msg("VG to dodge"),
        "weapons": msg("Weapons"),
        "armour": msg("Armour"),
        "spells": msg("Spells"),
        "talents": msg("Talents"),
    },
)
