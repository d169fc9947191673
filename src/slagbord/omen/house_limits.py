"""What house rules may do to OMEN's tables, beyond what their models say."""

import re
from collections.abc import Iterable, Iterator, Mapping
from math import prod

from slagbord.core.actions.inputs import Inputs
from slagbord.core.rules.house.overlay import TAKEN_COMMANDS, TAKEN_FIELDS, HouseRuleLimits
from slagbord.core.rules.pools import Pool
from slagbord.core.rules.tables import folded
from slagbord.errors import InputError, LimitError, unknown
from slagbord.messages import msg
from slagbord.omen import GAME
from slagbord.omen.rules.gear_tables import Dose
from slagbord.omen.rules.impacts import Impact
from slagbord.omen.rules.own_checks import IMPACT_EFFECTS, OWN
from slagbord.omen.rules.tables import ATTRIBUTES, CheckResult, CheckRow, OmenTables, default_rules
from slagbord.omen.sheet.character import SHEET_KEYS
from slagbord.omen.tabletop.checks.own import AppliedCheck, HouseCheck

MAX_DAMAGE_DICE = 12
MAX_COMBINATIONS = 2000
MAX_MODIFIER_TABLES = 12
_LARGEST_DAMAGE_DIE = 10
_OF_THE_PROCEDURE = {
    "complication",
    "complication_wear",
    "complication_damage",
    "counts_as",
    "ally_hit",
    "misinformed",
}
_OF_OWN_CHECKS = ("spell", "requires", "cost", "targets", "range", "metres", "defence", "while_down")
# What is read from a check's class, or looked for by name. Its other members stay in reach beside a table.
_READ_BY_NAME = {"id", "title", "row", "default_rules", "player_fields", "certain", "changes_tables"}
_READ_BY_NAME |= {"untrained", "target", "subject", "odds"}
# These keywords are younger than house rules, so a table of the same name takes their place.
_YIELDING = {
    ("", "sheet_modifiers"),
    ("", "gm_point"),
    ("repair", "material"),
    ("craft", "long"),
    ("vigilance", "group"),
    ("lockpick", "give_up_after"),
}
# So are these commands and rows.
_YIELDING_COMMANDS = {"reorder", "gm-points", "fight-action", "define-monster", "spawn", "show-lock"}
_YOUNGER_ROWS = {
    "skills.fated",
    "complications.gm-point",
    *(
        f"effects.{name}"
        for name in ("broken_off", "complication_item", "healed", "bleeds", "gives", "removes")
    ),
    *(f"effects.{OWN}{name}" for name in IMPACT_EFFECTS),
}


def _check(tables: OmenTables) -> None:
    _check_rows(tables)
    _check_extracts(tables)
    for row in tables.checks.values():
        if row.status == "house-rule":
            _check_check(tables, row, default_rules().tables.checks.get(row.id))


def _check_rows(tables: OmenTables) -> None:
    for path, names, table in _references(tables):
        for name in names:
            if name not in table:
                raise unknown(path, name, table, path)
    for path, numbers in _ladders(tables):
        if numbers != sorted(set(numbers)):
            raise InputError(msg("Each row needs a higher number than the one before."), path)
    if [quality.level for quality in tables.qualities.values()] != list(range(1, len(tables.qualities) + 1)):
        raise InputError(msg("The levels count from 1, one step for each quality."), "qualities")
    if tables.degrees["VL"].highest is not None:
        raise InputError(msg("The best degree has no top. Leave it out."), "degrees.VL.highest")
    for row in (row for key, row in tables.attributes.items() if key not in ATTRIBUTES):
        if taken := next(filter(SHEET_KEYS.key, row.spellings), None):
            raise _taken(taken, f"attributes.{row.id}")
    for name, steps in tables.modifiers.items():
        if not steps.rows:
            raise InputError(msg("It cannot be empty."), f"modifiers.{name}.rows")


def _check_extracts(tables: OmenTables) -> None:
    for extract in tables.extracts.values():
        if missing := tuple(key for key in tables.qualities if key not in extract.doses):
            raise InputError(msg("Also give: {keys}.", keys=missing), f"extracts.{extract.id}.doses")
        for quality, dose in extract.doses.items():
            _check_dose(dose, f"extracts.{extract.id}.doses.{quality}")


def _check_dose(dose: Dose, path: str) -> None:
    if dose.damage and dose.damage.count + dose.damage.plus < 0:
        raise InputError(
            msg("The least allowed is {limit}.", limit=-dose.damage.count), f"{path}.damage.plus"
        )
    amounts = [(each.count, each.sides) for each in (dose.fervour, dose.damage, dose.sense) if each]
    _few_enough([*amounts, (dose.poison_dice, _LARGEST_DAMAGE_DIE)], path)


def _few_enough(pools: Iterable[tuple[int, int]], path: str) -> None:
    """Odds weigh every combination of the pools' totals."""
    if prod(count * (sides - 1) + 1 for count, sides in pools) > MAX_COMBINATIONS:
        refusal = msg(
            "These dice can end in over {limit} ways. Use fewer or smaller ones.", limit=MAX_COMBINATIONS
        )
        raise LimitError(refusal, path)


def _references(tables: OmenTables) -> Iterator[tuple[str, Iterable[str], Mapping[str, object]]]:
    printed = default_rules().tables
    for row in tables.defences.values():
        yield f"defences.{row.id}.attribute", [row.attribute], tables.attributes
        yield f"defences.{row.id}.against", row.against, dict.fromkeys(("melee", "ranged"))
    yield "check_gear", tables.check_gear, tables.checks
    for check, kinds in tables.check_gear.items():
        yield f"check_gear.{check}", kinds, {**tables.recipes, **tables.kits, **tables.other_items}
    for recipe in tables.recipes.values():
        yield f"recipes.{recipe.id}.forms", recipe.forms, recipe.resistance
    yield "gear_bonus", tables.gear_bonus, tables.weights
    yield "drafts.donning", tables.drafts.donning, tables.weights
    yield "shooting.friendly_fire", tables.shooting.friendly_fire, printed.shooting.friendly_fire


def _ladders(tables: OmenTables) -> Iterator[tuple[str, list[int]]]:
    yield "shooting.distances", [row.metres for row in tables.shooting.distances]
    yield "shooting.numbers", [row.size for row in tables.shooting.numbers]
    yield "falls.heights", [row.metres for row in tables.falls.heights]


def _check_check(tables: OmenTables, row: CheckRow, printed: CheckRow | None) -> None:
    path = f"checks.{row.id}"
    _check_names(row, printed, path)
    _check_reach(row, printed, path)
    if printed and row.training and not printed.training:
        refusal = msg("This check's procedure has no Motstånd for lack of training. Leave it out.")
        raise InputError(refusal, f"{path}.training")
    kinds: dict[str, type] = {}
    for result in (printed or row).results.values():
        kinds = (
            {name: type(value) for name, value in result.effects.items()}
            | dict.fromkeys(result.rolls, int)
            | kinds
        )
    for degree, result in row.results.items():
        place = f"{path}.results.{degree}"
        _few_enough([(roll.count, roll.sides) for roll in result.rolls.values()], f"{place}.rolls")
        for part, values in (("effects", result.effects), ("rolls", dict.fromkeys(result.rolls, 0))):
            for name, value in values.items():
                if name in _OF_THE_PROCEDURE:
                    raise _taken(name, f"{place}.{part}")
                if name not in kinds:
                    raise unknown(msg("Effect"), name, kinds, f"{place}.{part}")
                if type(value) is not kinds[name] and (printed or {type(value), kinds[name]} != {int, float}):
                    refusal = msg(
                        "An effect has the same kind of value in every result. Write it like the others."
                    )
                    raise InputError(refusal, f"{place}.{part}.{name}")
        if printed:
            _check_printed_result(tables, result, printed, place)


def _check_reach(row: CheckRow, printed: CheckRow | None, path: str) -> None:
    """Check the keys by which a check reaches a sheet."""
    impacts = {
        f"results.{degree}.{side}": impact
        for side in ("target", "actor")
        for degree, impact in row.impacts(side).items()
    }
    if printed:
        changed = (key for key in _OF_OWN_CHECKS if getattr(row, key) != getattr(printed, key))
        for key in (*changed, *impacts):
            raise InputError(msg("Only a check of your own can have this. Leave it out."), f"{path}.{key}")
        return
    if row.targets == 0 and (row.defence or row.impacts("target")):
        raise InputError(msg("The least allowed is {limit}.", limit=1), f"{path}.targets")
    if row.cost is not None and row.id in default_rules().tables.fight_actions:
        raise _taken(row.id, path)
    if row.cost is not None and row.while_down:
        refusal = msg("One who is down has no turn to pay with. Leave out the cost.")
        raise InputError(refusal, f"{path}.cost")
    for key, impact in impacts.items():
        _check_impact(impact, f"{path}.{key}")
    for degree, result in row.results.items() if row.reaches_sheets else ():
        place = f"{path}.results.{degree}"
        if result.second_chance and impacts:
            refusal = msg("This check's procedure has no second chance. Leave it out.")
            raise InputError(refusal, f"{place}.second_chance")
        for part, names in (("effects", result.effects), ("rolls", result.rolls)):
            for name in names:
                if name.removeprefix(OWN) in IMPACT_EFFECTS:
                    raise _taken(name, f"{place}.{part}")


def _check_impact(impact: Impact, path: str) -> None:
    written = (impact.strain, impact.damage, impact.fatigue)
    pools = [Pool.of(each)[:2] for each in written if isinstance(each, str)]
    _few_enough([*pools, (impact.damage_dice, _LARGEST_DAMAGE_DIE)], path)
    if impact.lasts and not impact.gives:
        raise InputError(msg("Also give: {keys}.", keys=("gives",)), path)


def _check_printed_result(tables: OmenTables, result: CheckResult, printed: CheckRow, place: str) -> None:
    """A printed check's procedure reads its effects, so they keep their meaning."""
    usual = printed.results.values()
    if result.second_chance and not any(each.second_chance for each in usual):
        raise InputError(
            msg("This check's procedure has no second chance. Leave it out."), f"{place}.second_chance"
        )
    rolled = dict.fromkeys(name for each in usual for name in each.rolls)
    for name, roll in result.rolls.items():
        if name not in rolled:
            raise unknown(msg("Rolled effect"), name, rolled, f"{place}.rolls")
        if roll.times < 1:
            raise InputError(msg("The least allowed is {limit}.", limit=1), f"{place}.rolls.{name}.times")
    for name, value in result.effects.items():
        key, most = f"{place}.effects.{name}", MAX_DAMAGE_DICE if name.endswith("_dice") else 1000
        if name in rolled:
            raise InputError(msg("This effect is rolled. Change it under rolls."), key)
        if isinstance(value, str):
            known = tables.qualities if name == "quality" else default_rules().tables.effects[name].values
            if value not in known:
                raise unknown(msg("Value"), value, known, key)
        elif not 0 <= (value or 0) <= most:
            raise LimitError(msg("Give a number from 0 to {limit}.", limit=most), key)


def _check_names(row: CheckRow, printed: CheckRow | None, path: str) -> None:
    """A check becomes a command, and each of its tables a flag."""
    rules = default_rules()
    commands = {
        key: each for key, each in GAME.tabletop.commands(rules).items() if key not in _YIELDING_COMMANDS
    }
    others = [
        name for key, each in commands.items() if key != row.id for name in each.heading(rules).spellings
    ]
    taken = set(map(folded, (*others, *TAKEN_COMMANDS, *GAME.listings)))
    for name in set(row.spellings) - set(printed.spellings if printed else ()):
        if folded(name) in taken or (printed is None and name in commands):
            raise _taken(name, path)
    if len(row.modifiers) > MAX_MODIFIER_TABLES:
        raise LimitError(msg("The limit is {limit} entries.", limit=MAX_MODIFIER_TABLES), f"{path}.modifiers")
    kind = commands.get(row.id, AppliedCheck if row.reaches_sheets else HouseCheck)
    fields = {*kind.model_fields, *dir(Inputs), *TAKEN_FIELDS, *_READ_BY_NAME}
    fields -= {name for check, name in _YIELDING if check in ("", row.id)}
    for name, table in row.modifiers.items():
        place = f"{path}.modifiers.{name}"
        if printed and name in printed.modifiers:
            if table != printed.modifiers[name]:
                refusal = msg(
                    "Change the rows of {table} instead.", table=f"modifiers.{printed.modifiers[name]}"
                )
                raise InputError(refusal, place)
        elif "-" in name:
            raise InputError(msg("Write it as {name}.", name=name.replace("-", "_")), place)
        elif name in fields or re.match("(no|model)_", name):
            raise _taken(name, place)


def _taken(name: str, path: str) -> InputError:
    return InputError(msg("“{name}” already means something else. Use another name.", name=name), path)


HOUSE_LIMITS = HouseRuleLimits(
    closed=frozenset({"degrees", "qualities", "weights", "defences", "speeds", "bleedings"}),
    needed=frozenset(
        "attributes fight_actions checks complications conditions effects kits modifiers noises "  # noqa: SIM905
        "recipes.melee-weapon recipes.ranged-weapon recipes.armour recipes.shield "
        "skills.habit skills.stealth skills.crafting skills.insight skills.resolute skills.burglary".split()
    ),
    younger=frozenset(_YOUNGER_ROWS),
    check=_check,
)
