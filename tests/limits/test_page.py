"""docs/limits.md states each limit as the code has it."""

import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
CONSTANTS_OF = {
    "Effects of one row": "core.effects.model.MAX_EFFECTS",
    "An effect's bonus, damage, healing, points or cost": "core.effects.model.MAX_AMOUNT",
    "Characters in an expression": "dice.limits.MAX_LENGTH",
    "Nested brackets": "dice.limits.MAX_NESTING",
    "Dice in an expression": "dice.limits.MAX_DICE",
    "Dice in a roll, with rerolls and explosions": "dice.limits.MAX_DICE_WITH_EXTRA",
    "Faces given with `--dice`": "dice.live.MAX_GIVEN",
    "Sides of a die": "dice.limits.MAX_SIDES",
    "Any value on the way, either side of zero": "dice.limits.MAX_VALUE",
    "Odds: expressions side by side": "dice.limits.MAX_EXPRESSIONS",
    "Odds: depth of explosions": "dice.limits.MAX_DEPTH",
    "Odds: possible totals": "dice.limits.MAX_OUTCOMES",
    "Odds: digits in a denominator": "dice.limits.MAX_DIGITS",
    "Odds: totals times digits": "dice.limits.MAX_TABLE_DIGITS",
    "Odds: estimated work": "dice.limits.MAX_SECONDS",
    "OMEN: a number, either side of zero": "omen.rolls.base.MAX_NUMBER",
    "OMEN: Fördel": "omen.rolls.base.MAX_ADVANTAGE",
    "Vern: a number, either side of zero": "vern.rules.tables.MAX_NUMBER",
    "Vern: Trinn": "vern.rules.house_rows.MAX_TIER",
    "Vern: a spell's dice": "core.rules.pools.MAX_POOL_DICE",
    "Vern: targets of a group's own check": "vern.rules.house_rows.MAX_TARGETS",
    "Vern: ways in which a weapon's dice can fall": "vern.rules.pools.MAX_WEAPON_FALLS",
    "Odds: hands that one pool can show": "dice.enumerating.MAX_POOL_BRANCHES",
    "OMEN: a height in metres, or a group": "omen.rolls.base.MAX_EXTENT",
    "Characters present": "core.state.world.MAX_CHARACTERS",
    "Characters in a campaign": "core.state.world.MAX_WITH_ABSENT",
    "Open rolls": "campaign.play.recording.MAX_OPEN_ROLLS",
    "Characters in a note": "core.state.documents.MAX_NOTES",
    "Hälsa or HP": "core.state.documents.MAX_HEALTH",
    "A position, either side of zero": "core.combat.positions.MAX_POSITION",
    "Named places on the line, or in an encounter": "core.combat.positions.MAX_PLACES",
    "Phones that wait to be let in": "campaign.seats.joining.MAX_WAITING",
    "Times that one address asks for a seat": "web.allowance.KNOCKS_AT_ONCE web.allowance.KNOCKS_PER_MINUTE",
    "Characters in a player's own name": "campaign.seats.joining.MAX_PLAYER_NAME",
    "Things of one kind picked at once in the builder": "campaign.adventure.wishes.MAX_PICKED",
    "Experience points": "core.state.documents.MAX_EXPERIENCE",
    "Coins": "core.state.documents.MAX_COINS",
    "Entries of a list on a sheet": "core.state.spelling.MAX_ENTRIES",
    "OMEN: units or doses of one kind": "omen.sheet.items.MAX_STOCK",
    "Vern: weapons, spare armours and spells on a sheet, each": "vern.sheet.character.MAX_ITEMS",
    "Templates, and Vern's defined spells, each": "core.state.foes.MAX_TEMPLATES",
    "Monsters added at once, or in one encounter": "core.state.templates.MAX_AT_ONCE",
    "Groups of foes in an encounter": "campaign.adventure.encounters.MAX_GROUPS",
    "Encounters": "campaign.adventure.encounters.MAX_ENCOUNTERS",
    "Started encounters whose cards stay on the table": "campaign.adventure.encounters.MAX_IN_PLAY",
    "Waiting for another program that writes": "campaign.storage.database.BUSY_SECONDS",
    "An export to restore": "campaign.exchange.restoring.MAX_EXPORT_MEGABYTES",
    "Characters in a name on a sheet": "core.state.documents.MAX_NAME",
    "Hours of a time skip": "core.state.clock.MAX_HOURS",
    "The day that the clock is set to": "core.state.clock.MAX_DAY",
    "Characters in a summary": "core.state.documents.MAX_NOTES",
    "Characters in a search of the log": "text.search.MAX_SEARCH",
    "Items in a recap, of which the newest are kept": "campaign.seats.recap.MAX_NEWS",
    "Nesting in an export": "campaign.exchange.long_json.MAX_NESTING",
    "Pages": "campaign.adventure.pages.MAX_PAGES",
    "Characters on a page": "core.state.documents.MAX_NOTES",
    "Pictures on a page": "campaign.adventure.pages.MAX_PICTURES_ON_A_PAGE",
    "A picture's file": "campaign.adventure.pictures.MAX_PICTURE_MEGABYTES",
    "Megapixels in a picture": "campaign.adventure.pictures.MAX_MEGAPIXELS",
    "Pixels on a stored picture's longest side": "campaign.adventure.pictures.LONGEST_SIDE",
    "All of a campaign's pictures, as stored": "campaign.storage.pictures.MAX_STORED_MEGABYTES",
    "Pictures that were sent but never used; the oldest makes way": (
        "campaign.seats.pictures.MAX_UNUSED_BY_PLAYER campaign.seats.pictures.MAX_UNUSED_BY_MASTER"
    ),
    "Chests": "campaign.adventure.loot.MAX_CHESTS",
    "Chests that are open": "campaign.adventure.loot.MAX_OPEN_CHESTS",
    "Things in a chest or the stash": "campaign.adventure.loot.MAX_GOODS",
    "Things in one pile": "core.state.belongings.MAX_COUNT",
    "OMEN: weapons, items, materials and extracts on a sheet, each": "omen.sheet.character.MAX_ENTRIES",
    "Vern: plain items on a sheet": "vern.sheet.character.MAX_PLAIN_ITEMS",
    "An adventure's file": "campaign.exchange.adventures.shape.MAX_MEGABYTES",
    "Values, counted as its commas and opening brackets": "campaign.exchange.adventures.shape.MAX_VALUES",
    "Pictures in it": "campaign.exchange.adventures.shape.MAX_PICTURES",
    "Megapixels in all of its pictures": "campaign.exchange.adventures.shape.MAX_ALL_MEGAPIXELS",
    "Things on its templates and in its loot": "campaign.exchange.adventures.shape.MAX_THINGS",
    "A sheet file, or all the files of one upload": "campaign.exchange.sheets.MAX_SHEET_MEGABYTES",
    "Filled rows": "campaign.exchange.formats.grid.MAX_ROWS",
    "Columns": "campaign.exchange.formats.grid.MAX_COLUMNS",
    "Filled rows down to the header": "campaign.exchange.formats.grid.MAX_TITLE_ROWS",
    "An xlsx or ods file, unpacked": "campaign.exchange.formats.workbooks.MAX_UNPACKED_MEGABYTES",
    "Faults, or things left out, named at once": "campaign.exchange.sheets.reading.MAX_FAULTS",
    "Worksheets": "campaign.exchange.formats.workbooks.MAX_WORKSHEETS",
    "Cells, shared equally between the worksheets": "campaign.exchange.formats.workbooks.MAX_CELLS",
    "Files in one upload": "web.table.sheet_files.MAX_FILES",
    "Parts of a dotted key in TOML, also in house rules": "core.toml_text.MAX_KEY_PARTS",
    "XML elements in an xlsx or ods file, 2 or 3 a cell": "campaign.exchange.formats.workbooks.MAX_ELEMENTS",
    "Characters in the file": "core.rules.house.overlay.MAX_CHARACTERS",
    "Characters in a name": "core.rules.house.merging.MAX_NAME",
    "Characters in a new id": "core.rules.house.merging.MAX_ID",
    "Characters in any other text": "core.rules.house.merging.MAX_TEXT",
    "Characters in a text for the rule book": "core.rules.rulings.MAX_PROSE",
    "Times that a section is tried again, to find more mistakes": "core.rules.house.mistakes.MAX_TRIES",
    "Rows given for one table": "core.rules.house.merging.MAX_ROWS",
    "Entries of a list": "core.rules.house.merging.MAX_LIST",
    "A number, either side of zero, unless the schema allows less": "core.rules.house.merging.MAX_NUMBER",
    "Tables of Motstånd in a check": "omen.house_limits.MAX_MODIFIER_TABLES",
    "Ways in which the dice of one result, or of one dose, can end": "omen.house_limits.MAX_COMBINATIONS",
    "OMEN: targets of a group's own check": "omen.rules.impacts.MAX_TARGETS",
    "OMEN: harm, healing or wear of one result": "omen.rules.impacts.MAX_IMPACT",
    "Damage dice in a result of a printed check": "omen.house_limits.MAX_DAMAGE_DICE",
    "Duel: health of a fighter or of a whole horde": "lab.limits.MAX_DUEL_HEALTH",
    "Duel: transitions between states of health and gear": "lab.limits.MAX_TRANSITIONS",
    "Duel: transitions between states of gear alone, with a horde's wounds": "lab.limits.MAX_MOVES",
    "Best play: states of the turn times states of health": "lab.limits.MAX_BEST_STATES",
    "Best play: transitions between states of the turn": "lab.limits.MAX_BEST_MOVES",
    "Best play: transitions in the play that is found": "lab.limits.MAX_BEST_STEPS",
    "Best play: pairings in a tournament": "lab.limits.MAX_BEST_PAIRINGS",
    "Fight: sides": "lab.limits.MAX_SIDES",
    "Fight: fighters": "lab.limits.MAX_FIGHTERS",
    "Fight: members of a horde": "lab.limits.MAX_MEMBERS",
    "Fight: fights": "lab.limits.MAX_FIGHTS",
    "Fight: fights times the summed health": "lab.limits.MAX_FIGHT_WORK",
    "Fight: states of gear": "lab.limits.MAX_STATES",
    "Fight: pairs of an attack and a target": "lab.limits.MAX_MATCHUPS",
    "Tournament: builds": "lab.limits.MAX_BUILDS",
    "Tournament: pairings in which one side's blows change the other's": "lab.limits.MAX_JOINT_PAIRINGS",
    "Hands of a spell's damage dice, unless it ignores Vern": "vern.lab.action_odds.MAX_SPELL_FALLS",
    "Best play in Vern: both fighters' HP times their states of gear": "vern.lab.best_play.MAX_GEAR_AND_HP",
    "Times that a condition stacks in a fight of Vern": "vern.lab.rehearsal.MAX_STACKS",
    "Values in a sweep, each within the limits above": "lab.compare.variants.MAX_VARIANTS",
    "Workers": "lab.limits.MAX_WORKERS",
    "Rounds after which a fight is a stalemate": "lab.limits.ROUND_CAP",
    "Audit of Vern: Holdbarhet times die, over all weapons": "vern.lab.audit_wear.MAX_BLOWS",
    "Bytes in a request's body, apart from an upload": "web.guard.MAX_BODY_BYTES",
    "Requests": "web.allowance.REQUESTS_AT_ONCE web.allowance.REQUESTS_PER_SECOND",
    "Time spent on odds": "web.allowance.ODDS_SECONDS_AT_ONCE web.allowance.ODDS_SHARE_OF_TIME",
    "Streams of a seat, of which the newest are kept": "web.live.MAX_STREAMS_PER_SEAT",
    "Entries in a page of the log": "campaign.seats.views.MAX_LOG_PAGE",
    "Characters in a search of the rules": "reference.search.MAX_QUERY",
    "Lab jobs running; results kept": "web.lab.jobs.MOST_RUNNING web.lab.jobs.MOST_KEPT",
}


def written(constant):
    module, _, name = constant.rpartition(".")
    return f"{getattr(import_module(f'slagbord.{module}'), name):,}"


def test_the_page_has_the_numbers_of_the_code():
    rows = re.findall(r"(?m)^\| (?!What )(.+) \| (.+) \|$", (ROOT / "docs/limits.md").read_text("utf-8"))
    stated = {what: re.findall(r"\b\d+(?:[,.]\d+)*\b", limit) for what, limit in rows}
    assert stated == {what: [*map(written, names.split())] for what, names in CONSTANTS_OF.items()}


def test_every_limit_is_on_the_page():
    package = ROOT / "src/slagbord"
    in_the_code = {
        ".".join((*path.relative_to(package).with_suffix("").parts, name)).replace(".__init__", "")
        for path in package.rglob("*.py")
        for name in re.findall(r"(?m)^(MAX_\w+) =", path.read_text("utf-8"))
    }
    assert in_the_code - set(" ".join(CONSTANTS_OF.values()).split()) == set()
