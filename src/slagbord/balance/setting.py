"""From what a caller names (a game, a campaign, sheets, rulings) to what the lab works on."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from slagbord import catalog
from slagbord.campaign.exchange.sheets import WrittenSheet
from slagbord.campaign.exchange.sheets.files import read_files
from slagbord.campaign.exchange.sheets.headings import Vocabulary
from slagbord.campaign.exchange.sheets.words import naming_sheet
from slagbord.campaign.service import Campaign
from slagbord.campaigns import open_campaign
from slagbord.core.combat.arena import AxisValue
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character
from slagbord.core.state.world import World
from slagbord.errors import InputError, quoted
from slagbord.house_rules import HouseRules
from slagbord.lab.compare.sheets import axis_value
from slagbord.lab.limits import MAX_BUILDS
from slagbord.lab.names import fighter_names
from slagbord.messages import Message, msg

Who: TypeAlias = str | PathLike[str] | Mapping[str, Any] | Character
"""A sheet's path, its keys and values, or with a campaign the name of one of its characters."""


class Options(TypedDict, total=False):
    """The keyword arguments that every function of the lab takes."""

    game: str | None
    """Needed only where no sheet or campaign names it."""
    campaign: str | PathLike[str] | Campaign | None
    """Gives the characters, as they are now, and the rulings."""
    rules: Rules[Any] | HouseRules | None
    """Other tables than the printed ones, or than the campaign's."""
    rulings: Mapping[str, str] | None
    tactics: Mapping[str, str] | None
    progress: Callable[[int, int], None] | None
    """Is told how many steps are done, and of how many."""
    workers: int | None
    """Processes to use. The default is one for each core."""


@dataclass(frozen=True)
class Setting:
    """What the lab works on. `groups` holds the characters in the groups in which they were named."""

    game: Game[Any]
    rules: Rules[Any]
    tactics: Mapping[str, str]
    groups: list[list[Character]]
    left_out: tuple[Message, ...] = ()
    """What the files hold that was not read."""


def setting_of(options: Options, groups: Sequence[Iterable[Who]] = ()) -> Setting:
    if stray := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(stray)!r}")
    game_id, world = _campaign(options.get("campaign"))
    left_out: list[Message] = []
    found = [
        [each for who in group for each in _in_rules(who, options, world) or _look_up(who, world, left_out)]
        for group in groups
    ]
    sheets = [each for group in found for each in group if isinstance(each, WrittenSheet)]
    written = next((str(each.values["game"]) for each in sheets if "game" in each.values), None)
    if not (named := game_id or options.get("game") or written):
        refusal = msg(
            'Nothing says which game this is. Name one of {games}, or write game = "…" in a sheet.',
            games=catalog.GAME_IDS,
        )
        raise InputError(refusal, "game")
    game = _game(named)
    if (asked := options.get("game")) and _game(asked) is not game:
        raise InputError(msg("The campaign is for {game}. Name that game, or none.", game=game.id), "game")
    rules, given = world.rules if world else game.rules(), options.get("rules")
    if isinstance(given, HouseRules):
        own = given.rules(game.id)
        given = Rules(own.tables, {**rules.chosen, **own.chosen})
    rules = given or rules
    rules = rules.with_rulings(options.get("rulings") or {})
    characters = [[_character(each, game, rules) for each in group] for group in found]
    return Setting(game, rules, options.get("tactics") or {}, characters, tuple(dict.fromkeys(left_out)))


def _game(name: str) -> Game[Any]:
    """Find a game by its id or, as a sheet may write it, by its name."""
    if name in catalog.GAME_IDS:
        return catalog.game(name)
    return next(
        (each for each in catalog.games() if folded(each.name) == folded(name)), None
    ) or catalog.game(name)


def _campaign(given: str | PathLike[str] | Campaign | None) -> tuple[str | None, World[Any, Any] | None]:
    if given is None:
        return None, None
    if isinstance(given, Campaign):
        world = given.world()
        world.call_in(*world.absent)
        world.rules, characters = given.game.arena.from_campaign(world)
        world.characters.update(characters)
        return given.game.id, world
    with open_campaign(given) as campaign:
        return _campaign(campaign)


def _in_rules(who: Who, options: Options, world: World[Any, Any] | None) -> list[WrittenSheet]:
    """Find a sheet that the rules hold, such as a monster, if no character and no file has the name."""
    if not isinstance(who, str) or os.path.isfile(who):  # noqa: PTH113, as this never raises
        return []
    if world and any(folded(each.name) == folded(who) for each in world.characters.values()):
        return []
    given = options.get("rules") or (world.rules if world else None)
    for game in catalog.games() if given else ():
        rules = given.rules(game.id) if isinstance(given, HouseRules) else given
        if rules and isinstance(rules.tables, type(game.rules().tables)):
            for name, sheet in game.tabletop.forms.sheets_in(rules).items():
                if folded(name) == folded(who):
                    return [WrittenSheet(quoted(who), {"game": game.id, **sheet})]
    return []


def _look_up(
    who: Who, world: World[Any, Any] | None, left_out: list[Message]
) -> Sequence[WrittenSheet | Character]:
    """Find the characters that `who` stands for.

    With a campaign, text is a character's name unless it is no name there and is a file's.
    """
    if isinstance(who, Character):
        return [who]
    if isinstance(who, Mapping):
        return [WrittenSheet(quoted(who.get("name", "{…}")), dict(who))]
    if world and isinstance(who, str):
        try:
            return [world.find(who)]
        except InputError:
            if not os.path.isfile(who):  # noqa: PTH113, as this never raises
                raise
    # The game may not be known yet. TOML has no headings to judge, and so loads none.
    games = () if Path(who).suffix.casefold() == ".toml" else catalog.games()
    reading = read_files([who], Vocabulary(*games))
    reading.raise_faults()
    if gear := next((each for each in reading.sheets if each.role == "gear"), None):
        refusal = msg(
            "{source} is gear, which the lab reads only from its owner's row. "
            "Import the file, and use the campaign's characters.",
            source=gear.source,
        )
        raise InputError(refusal)
    left_out += reading.told_left_out
    return reading.sheets


def _character(found: WrittenSheet | Character, game: Game[Any], rules: Rules[Any]) -> Character:
    if isinstance(found, Character):
        return found
    with naming_sheet(found, game.tabletop.forms.terms):
        values = dict(found.values)
        if (other := _game(str(values.pop("game", game.id)))) is not game:
            refusal = msg(
                "This sheet is for the game {other}. Use only sheets for {game}.",
                other=other.id,
                game=game.id,
            )
            raise InputError(refusal, "game")
        character: Character = game.tabletop.sheet.from_sheet(values, rules.fresh())
    return character


def duellists(setting: Setting) -> tuple[Character, Character]:
    first, second = setting.groups
    if len(first) != 1 or len(second) != 1:
        raise InputError(msg("A duel takes one character on each side. For more, run a fight."))
    return first[0], second[0]


def sides_of(sides: Iterable[Who | Iterable[Who]]) -> list[list[Who]]:
    """Read the sides of a fight. A side is a list of fighters, or one fighter."""
    groups = [
        [side] if isinstance(side, str | PathLike | Mapping | Character) else list(side) for side in sides
    ]
    if len(groups) < 2 or not all(groups):
        raise InputError(msg("A fight needs at least two sides with a fighter on each. Add them."), "side")
    return groups


def entrants_of(entrants: Sequence[Character]) -> list[Character]:
    """Give the characters names that tell them apart."""
    (names,) = fighter_names([[each.name for each in entrants]])
    return [each.model_copy(update={"name": name}) for each, name in zip(entrants, names, strict=True)]


def grid_of(grid: Mapping[str, Iterable[str | int]] | None) -> dict[str, list[AxisValue]]:
    """Read the values of a tournament's axes.

    An axis is read no further than is needed to see that it is past the limit.
    """
    return {axis: [*map(axis_value, islice(values, MAX_BUILDS + 1))] for axis, values in (grid or {}).items()}
