"""What a player of OMEN is offered when making a character. The source has no rules for that."""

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
from slagbord.core.rules.tables import Row, lookup
from slagbord.core.state.documents import MAX_HEALTH
from slagbord.core.state.world import World
from slagbord.messages import Message, msg, verbatim
from slagbord.omen.rules.gear_tables import GearRow
from slagbord.omen.rules.tables import ATTRIBUTES, OmenTables
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.items import ARMOUR, MELEE_WEAPON, OTHER, RANGED_WEAPON
from slagbord.omen.sheet.reading import PLAIN_ARMOUR, item_kinds

_MOST_SCORE = 100
_SUCCESSES = ("DL", "L", "VL")
# These are the weapons in the source's examples. It has no list.
_WEAPONS = (("Dolk", 2, "light"), ("Svärd", 3, "medium"), ("Krigsbåge", 4, None))
_PEASANT_ON_GUARD = 6
_SHOT_METRES = 25
_RESISTS_INFLUENCE = msg("Makes you harder to influence")
# What the skills do that no check names, and that have no effects.
_SKILLS = {
    "insight": _RESISTS_INFLUENCE,
    "resolute": _RESISTS_INFLUENCE,
    "burglary": msg("Picks locks faster"),
    "fated": msg("Rolls alone when a group keeps watch, as every player character does"),
    "meticulous": msg("One reroll each Spelmöte, when you take your time"),
}


def _scores(health: int, *attributes: int) -> dict[str, int]:
    return {"health": health, **dict(zip(ATTRIBUTES, attributes, strict=True))}


_READY_MADE = (
    ReadyMade(
        msg("Soldier"),
        msg("Stands in front, with sword and shield."),
        _scores(14, 5, 2, 1, 1, 4, 2),
        {"skills": ("close-combat", "resolute", "crafting"), "weapons": ("Svärd",)}
        | {"armour": (PLAIN_ARMOUR,), "items": ("shield", "travel-gear")},
    ),
    ReadyMade(
        msg("Hunter"),
        msg("Finds the trail, and shoots from afar."),
        _scores(10, 4, 4, 1, 2, 2, 2),
        {"skills": ("marksmanship", "tracking", "vigilance"), "weapons": ("Krigsbåge", "Dolk")}
        | {"items": ("rope", "travel-gear")},
    ),
    ReadyMade(
        msg("Thief"),
        msg("Climbs, sneaks and opens locks."),
        _scores(10, 3, 5, 2, 2, 1, 2),
        {
            "skills": ("stealth", "athletics", "burglary"),
            "weapons": ("Dolk",),
            "items": ("lockpicks", "rope"),
        },
    ),
    ReadyMade(
        msg("Healer"),
        msg("Knows herbs and old tales, and stops bleeding."),
        _scores(9, 2, 1, 5, 4, 1, 2),
        {"skills": ("body-and-brews", "lore", "sense"), "weapons": ("Dolk",)}
        | {"items": ("brewing-kit", "healing-kit")},
    ),
)


def builder(world: World[OmenTables, OmenCharacter]) -> Builder:
    tables = world.rules.tables
    steps = (
        Step(
            msg("Attributes"),
            msg(
                "A check is 2T10 plus an attribute. The rules give no points to spend, so your group "
                "decides. In their examples a peasant has Kamp 4 and a soldier 5."
            ),
            scores=_attributes(tables),
        ),
        Step(
            msg("Skills"),
            msg("The rules do not say how many skills and talents you get, so your group decides."),
            shelves=(Shelf("skills", msg("Skills and talents"), _skills(tables), example="Vana (Skog)"),),
        ),
        Step(
            msg("Gear"),
            msg(
                "A weapon’s bonus adds to your attacks. "
                "The rules give no starting gear, so your group decides."
            ),
            shelves=_gear(tables),
        ),
    )
    about_rolls = msg(
        "The chance of at least a partial success. Melee is against a peasant on guard, a shot is at "
        "{metres} m, and the others are of normal difficulty, on a subject that you know well.",
        metres=_SHOT_METRES,
    )
    return Builder(steps, _READY_MADE, _rolls, about_rolls)


def _rolls(character: OmenCharacter) -> list[CommonRoll]:
    normal = {"difficulty": "normal"}
    shot = CommonRoll(msg("Shoot"), "ranged", {"distance": _SHOT_METRES}, _SUCCESSES, "strain")
    return [
        CommonRoll(msg("Melee"), "melee", {"defence": _PEASANT_ON_GUARD}, _SUCCESSES, "strain"),
        *([shot] if any(item.kind == RANGED_WEAPON for item in character.weapons) else []),
        CommonRoll(msg("Climb"), "mobility", normal, _SUCCESSES),
        CommonRoll(msg("Recall"), "information", normal | {"knowledge": "deep"}, _SUCCESSES),
        CommonRoll(msg("Sense"), "sense", normal, _SUCCESSES),
        CommonRoll(msg("Track"), "track", normal, _SUCCESSES),
    ]


def _attributes(tables: OmenTables) -> list[Score]:
    health = msg("More Påfrestning than this makes you Skadad, and more than twice this Sänkt.")
    return [
        *(
            Score(
                key if key in ATTRIBUTES else f"attributes.{key}",
                row.title,
                _adds_to(tables, "attribute", key) or msg("Used when the game master asks for it."),
                -_MOST_SCORE,
                _MOST_SCORE,
            )
            for key, row in tables.attributes.items()
        ),
        Score("health", msg("Hälsa"), health, 1, MAX_HEALTH),
    ]


def _checks_with(tables: OmenTables, field: str, key: str) -> tuple[Message, ...]:
    return tuple(check.title for check in tables.checks.values() if getattr(check, field) == key)


def _adds_to(tables: OmenTables, field: str, key: str) -> Message | None:
    checks = _checks_with(tables, field, key)
    return msg("Adds to: {rolls}", rolls=checks) if checks else None


def _skills(tables: OmenTables) -> dict[str, Ware]:
    def about(key: str) -> Message | None:
        helped, trained, needed = (
            _checks_with(tables, each, key) for each in ("skill", "training", "requires")
        )
        return in_a_line(
            msg("+{bonus} to: {rolls}", bonus=tables.roll.skill_bonus, rolls=helped) if helped else None,
            msg("Much harder without it: {rolls}", rolls=trained) if trained else None,
            msg("Needed for: {rolls}", rolls=needed) if needed else None,
            _SKILLS.get(key),
            *what_it_does(tables.skills[key], tables),
        )

    return {key: Ware(row.title, about(key), key) for key, row in tables.skills.items()}


def _gear(tables: OmenTables) -> tuple[Shelf, ...]:
    def listed(row: GearRow, number: Message | None) -> Ware:
        return Ware(row.title, in_a_line(number, *what_it_does(row, tables)), {"name": row.name or row.id})

    def plain(kind: Row) -> Ware:
        checks = tuple(
            tables.checks[key].title for key, kinds in tables.check_gear.items() if kind.id in kinds
        )
        about = msg("Used for: {rolls}", rolls=checks) if checks else None
        return Ware(kind.title, about, {"name": kind.name or kind.id, "kind": kind.id})

    weapons = {
        name: Ware(verbatim(name), _bonus(bonus), {"name": name, "bonus": bonus, "weight": weight}, bonus)
        for name, bonus, weight in _WEAPONS
        if not lookup(tables.weapons, name)
    } | {
        key: listed(row, _bonus(row.bonus))._replace(strength=row.bonus)
        for key, row in tables.weapons.items()
    }
    armours = {key: listed(row, _protection(row.armour)) for key, row in tables.armours.items()} or {
        PLAIN_ARMOUR: Ware(msg("Armour"), in_a_line(_protection(1), msg("Our number, not the game’s")), 1)
    }
    items = {
        key: plain(kind)
        for key, kind in item_kinds(tables).items()
        if key not in (MELEE_WEAPON, RANGED_WEAPON, ARMOUR, OTHER) and not lookup(tables.items, kind.name)
    } | {key: listed(row, _bonus(row.bonus)) for key, row in tables.items.items()}
    return (
        Shelf("weapons", msg("Weapons"), weapons, example="Yxa +3"),
        Shelf("armour", msg("Armour"), armours, single=True),
        Shelf("items", msg("Items"), items, example="Rep +2"),
    )


def _bonus(bonus: int) -> Message | None:
    return verbatim(f"+{bonus}") if bonus else None


def _protection(armour: int) -> Message:
    return msg("{label} {number}", label=msg("Rustningsvärde"), number=armour)
