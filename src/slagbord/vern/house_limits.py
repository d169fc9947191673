"""Says what house rules may do to Vern's tables, beyond what their models say."""

from slagbord.core.rules.house.overlay import TAKEN_COMMANDS, HouseRuleLimits
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.vern import GAME
from slagbord.vern.rules.house_rows import CheckRow, Consequence
from slagbord.vern.rules.spellings import respelt
from slagbord.vern.rules.subjects import subjects
from slagbord.vern.rules.tables import VernTables, default_rules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.edits import HIDE_AND_ARMOUR
from slagbord.vern.sheet.rows import sheet_of
from slagbord.vern.tabletop.state.fight import DECLARED_ACTIONS


def _check(tables: VernTables) -> None:
    faces = [step.face for step in tables.numbers.wear]
    if faces != sorted(set(faces)):
        raise InputError(msg("Each row needs a higher number than the one before."), "numbers.wear")
    for test in tables.tests.values():
        if tables.tests[test.attribute].attribute != test.attribute:
            fault = msg("This is no attribute. Name one, or the row itself to make it one.")
            raise InputError(fault, f"tests.{test.id}.attribute")
    for row in tables.checks.values():
        _check_name(tables, row)
        _check_parts(row, f"checks.{row.id}")
    for spell in tables.spells.values():
        _check_lasting(spell.gives, spell.lasts, f"spells.{spell.id}")
    for monster in tables.monsters.values():
        if monster.vern and monster.armour:
            raise InputError(HIDE_AND_ARMOUR, f"monsters.{monster.id}.vern")
        try:
            VernCharacter.from_sheet(sheet_of(Rules(tables), monster), Rules(tables))
        except InputError as fault:
            raise InputError(fault.message, f"monsters.{monster.id}") from None


def _check_name(tables: VernTables, row: CheckRow) -> None:
    """Refuse a name that is taken: a check becomes a command, a declaration and a subject of effects."""
    printed = default_rules()
    rows = [kind.heading(printed) for kind in GAME.tabletop.commands(printed).values()]
    rows += [*DECLARED_ACTIONS.values(), *subjects(tables.tests, {}).values()]
    taken = {*TAKEN_COMMANDS, *GAME.listings, *(name for each in rows for name in each.spellings)}
    for name in row.spellings:
        if folded(name) in map(folded, taken):
            fault = msg("“{name}” already means something else. Use another name.", name=name)
            raise InputError(fault, f"checks.{row.id}")


def _check_parts(row: CheckRow, path: str) -> None:
    """Refuse parts that could never come into play."""
    aimed = row.defence or any(result.target != Consequence() for result in row.results.values())
    needs = {
        "targets": aimed and not row.targets,
        "defence": not row.defence and row.model_fields_set & {"defended", "defence_difficulty"},
        "test": not row.test and row.model_fields_set & {"failure", "difficulty"},
    }
    if missing := tuple(key for key, lacks in needs.items() if lacks):
        raise InputError(msg("Also give: {keys}.", keys=missing), path)
    for key, result in row.results.items():
        for whom, what in (("actor", result.actor), ("target", result.target)):
            _check_lasting(what.gives, what.lasts, f"{path}.{key}.{whom}")


def _check_lasting(gives: str | None, lasts: object, path: str) -> None:
    if lasts and not gives:
        raise InputError(msg("Only a condition that is given can last. Name one."), f"{path}.lasts")


HOUSE_LIMITS = HouseRuleLimits(
    closed=frozenset({"ranges"}),
    needed=frozenset({"tests", "conditions", "categories.normal", "categories.ranged"}),
    check=_check,
    respelt=respelt,
)
