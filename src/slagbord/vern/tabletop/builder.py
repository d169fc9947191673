"""What a player of Vern is offered when making a character. The source has no rules for that."""

from slagbord.core.builder import (
    Builder,
    CommonRoll,
    ReadyMade,
    Score,
    Shelf,
    Step,
    Ware,
    in_a_line,
    what_it_does,
)
from slagbord.core.rules.tables import lookup
from slagbord.core.state.documents import MAX_HEALTH
from slagbord.messages import Argument, Message, msg, signed, verbatim
from slagbord.vern.rules.tables import MAX_NUMBER, ArmourType, VernTables, WeaponType
from slagbord.vern.sheet.character import ATTRIBUTES, VernCharacter
from slagbord.vern.sheet.grip import weapons_in_order
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.library import Library

_TESTS = ("toughness", "dodge", "notice", "will", "disposition")
# What an attribute adds to beside the tests of the tables.
_ALSO = {
    "might": (msg("normal weapons"), msg("HP")),
    "agility": (msg("light weapons"),),
    "awareness": (msg("ranged weapons"),),
    "resonance": (msg("Manekunster"),),
}


def _scores(*attributes: int) -> dict[str, int]:
    return dict(zip(ATTRIBUTES, attributes, strict=True))


_READY_MADE = (
    ReadyMade(
        msg("Soldier"),
        msg("Stands in front, with sword and shield."),
        _scores(2, 1, 0, 0, 1),
        {"weapons": ("longsword", "buckler"), "armour": ("studded-leather",)},
    ),
    ReadyMade(
        msg("Hunter"),
        msg("Finds the trail, and shoots from afar."),
        _scores(0, 1, 3, 0, 0),
        {"weapons": ("shortbow", "knife"), "armour": ("leather",)},
    ),
    ReadyMade(
        msg("Thief"),
        msg("Is quick with a blade, and hard to hit."),
        _scores(0, 3, 1, 0, 0),
        {"weapons": ("shortsword", "knife"), "armour": ("gambeson",)},
    ),
    ReadyMade(
        msg("Mystic"),
        msg("Has a strong will, and a gift for Manekunster."),
        _scores(0, 0, 0, 3, 1),
        {"weapons": ("staff",), "armour": ("gambeson",)},
    ),
)


def builder(world: VernWorld) -> Builder:
    rules, tables = world.rules, world.rules.tables
    weapons = {
        key: Ware(row.term, _weapon(tables, row), {"type": key}, row.dice.sides)
        for key, row in tables.weapons.items()
    }
    armours = {
        key: Ware(row.term, _armour(tables, row), {"type": key}) for key, row in tables.armours.items()
    }
    talents = {
        key: Ware(row.title, in_a_line(*what_it_does(row, tables)), row.name or key)
        for key, row in tables.talents.items()
    }
    spells = {
        key: Ware(row.title, in_a_line(_with(msg("Trinn"), row.tier), row.text), row.name or key)
        for key, row in tables.spells.items()
    } | {
        each.name: Ware(
            verbatim(each.name),
            in_a_line(_with(msg("Trinn"), each.tier or 1), verbatim(each.effect) if each.effect else None),
            each.name,
        )
        for each in world.get(Library).for_players()
        if not lookup(tables.spells, each.name)
    }
    steps = (
        Step(
            msg("Attributes"),
            msg(
                "A test is a d20 plus an attribute. The rules give no points to spend, so your group decides."
            ),
            scores=_attributes(tables),
        ),
        Step(
            msg("Talents"),
            msg("These are your group’s own. The group decides how many you get."),
            shelves=(Shelf("talents", msg("Talents"), talents), Shelf("spells", msg("Spells"), spells)),
        ),
        Step(
            msg("Gear"),
            msg("Weapons break, so carry a spare. The rules give no starting gear, so your group decides."),
            shelves=(
                Shelf("weapons", msg("Weapons"), weapons),
                Shelf("armour", msg("Armour"), armours, single=True),
                Shelf("items", msg("Items"), {}, example="Tau, 3 fakler"),
            ),
        ),
    )

    def rolls(character: VernCharacter) -> list[CommonRoll]:
        attacks = [
            CommonRoll(verbatim(item.now(rules).name), "attack", {"weapon": item.id}, harm="damage")
            for item in weapons_in_order(rules, character)[:3]
        ]
        tests = [CommonRoll(tables.tests[key].title, "test", {"kind": key}) for key in _TESTS]
        return (attacks + tests)[:6]

    about_rolls = msg(
        "The chance of success against VG {difficulty}. Damage is before the target’s Vern.",
        difficulty=tables.numbers.standard_difficulty,
    )
    return Builder(steps, _READY_MADE, rolls, about_rolls)


def _attributes(tables: VernTables) -> list[Score]:
    def about(key: str) -> Message:
        tests = (row.title for row in tables.tests.values() if row.attribute == key != row.id)
        uses = (*_ALSO.get(key, ()), *tests)
        return msg("Adds to: {rolls}", rolls=uses) if uses else msg("Used when the game master asks for it.")

    return [
        *(
            Score(
                key if key in ATTRIBUTES else f"attributes.{key}",
                row.term,
                about(key),
                -MAX_NUMBER,
                MAX_NUMBER,
            )
            for key, row in tables.attributes.items()
        ),
        Score("base_hp", msg("HP before Makt"), msg("At 0 HP you are out of the fight."), 1, MAX_HEALTH),
    ]


def _weapon(tables: VernTables, row: WeaponType) -> Message | None:
    return in_a_line(
        verbatim(row.damage_text),
        verbatim("/".join(tables.tests[each].name or each for each in row.attributes)),
        msg("needs Makt {score}", score=row.requirement) if row.requirement else None,
        msg("two hands") if row.hands == 2 else None,
        tables.rarities[row.rarity].title,
        *what_it_does(row, tables),
    )


def _armour(tables: VernTables, row: ArmourType) -> Message | None:
    cost = tables.armour_classes[row.armour_class]
    return in_a_line(
        _with(msg("Vern"), row.vern),
        _with(msg("Skritt"), signed(cost.steps)) if cost.steps else None,
        _with(tables.tests["agility"].term, signed(cost.agility)) if cost.agility else None,
        *what_it_does(row, tables),
    )


def _with(label: Message, number: Argument) -> Message:
    return msg("{label} {number}", label=label, number=number)
