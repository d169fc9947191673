"""Turns sheets into the one command that imports them. Each is tried first, so an error can name its row."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal, NamedTuple

from slagbord.campaign.commands.imports import AddCharacters
from slagbord.campaign.exchange.formats.grid import common_key
from slagbord.campaign.exchange.sheets import SheetFile, WrittenSheet
from slagbord.campaign.exchange.sheets.files import read_files
from slagbord.campaign.exchange.sheets.headings import Vocabulary
from slagbord.campaign.exchange.sheets.reading import LISTED_UNDER, Choices, Reading
from slagbord.campaign.exchange.sheets.words import naming_sheet
from slagbord.campaign.exchange.text_files import naming_source
from slagbord.campaign.world import game_of
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character
from slagbord.core.state.foes import own_templates, shelf_of
from slagbord.core.state.identity import without_ids
from slagbord.core.state.replacing import losses, with_state_kept, with_things_of
from slagbord.core.state.spelling import by_word
from slagbord.core.state.world import MAX_CHARACTERS, Body, World, folded_name
from slagbord.errors import InputError, RuleError, quoted, unknown
from slagbord.messages import Message, msg

Effect = Literal["added", "replaced", "template", "gear"]
_EFFECTS: dict[Effect, Message] = {
    "added": msg("New"),
    "replaced": msg("Replaces the one with this name"),
    "template": msg("Monster template"),
    "gear": msg("Gets gear"),
}


class Arrival(NamedTuple):
    """A character as it will be after the import."""

    character: Character
    effect: Effect

    @property
    def told(self) -> Message:
        return _EFFECTS[self.effect]


class ImportPreview(NamedTuple):
    """What an import would do. `losses` has a sentence for each character who would lose something."""

    arrivals: tuple[Arrival, ...]
    rules: Rules[Any]
    losses: tuple[Message, ...] = ()
    left_out: tuple[Message, ...] = ()
    """A sentence for each row, worksheet or set of columns that is not read."""

    @property
    def command(self) -> AddCharacters:
        sheets = tuple(
            character.model_dump(mode="json") | ({"template": True} if effect == "template" else {})
            for character, effect in self.arrivals
        )
        replace = any(each.effect in ("replaced", "gear") for each in self.arrivals)
        command = AddCharacters(sheets=sheets, replace=replace).telling_of(self.left_out)
        # A sheet that replaces another may have been merged with it.
        return command if replace else command.already_read(self.rules.tables)

    def to_json(self, say: Callable[[Message], str] = str) -> Body:
        shown = [{"effect": effect, "character": each.shown(self.rules)} for each, effect in self.arrivals]
        return {
            "preview": shown,
            "losses": list(map(say, self.losses)),
            "left_out": list(map(say, self.left_out)),
        }


def read(
    files: Iterable[str | PathLike[str] | SheetFile],
    game: Game[Any],
    encoding: str | None,
    choices: Choices | None = None,
    rules: Rules[Any] | None = None,
) -> Reading:
    return read_files(files, Vocabulary(game, rules=rules), encoding, choices)


def preview(
    reading: Reading, game: Game[Any], trial: World[Any, Any], replace: bool, keep_state: bool
) -> ImportPreview:
    """Try the sheets on `trial`, which is changed, and raise one error that names every fault.

    Characters come first, so that gear can go to an owner who arrives with it.
    """
    replace, forms = replace or keep_state, game_of(trial).tabletop.forms
    trial.call_in(*trial.absent)
    before, gear = dict(trial.characters), _Gear(trial, replace)
    arrivals: dict[tuple[bool, str], Arrival] = {}
    for sheet in sorted(reading.sheets, key=lambda each: each.role == "gear"):
        if reading.has_too_many_faults or (reading.faults and len(trial.characters) >= MAX_CHARACTERS):
            break
        if sheet.role == "gear":
            with reading.gathering(), naming_sheet(sheet, forms.terms):
                gear.give(_values(sheet, game))
        elif character := _character(sheet, game, trial, reading):
            with reading.gathering(), naming_sheet(sheet, forms.terms):
                if (key := (sheet.role == "template", folded(character.name))) in arrivals:
                    raise _name_taken(character)
                arrivals[key] = Arrival(
                    character, _admit(character, sheet.role == "template", trial, replace)
                )
    reading.raise_faults()
    for owner in gear.owners():
        earlier = arrivals.get(key := (False, folded(owner.name)))
        if earlier and replace:  # What her own row gave her is not gear that she had.
            with naming_source(owner.name):
                owner = with_things_of(earlier.character, owner, forms, trial.rules)
        arrivals[key] = Arrival(owner, earlier.effect if earlier else "gear")
    lost = []
    for key, (new, effect) in arrivals.items():
        if effect not in ("replaced", "gear"):
            continue
        old, kept = before[new.id], new
        if keep_state:
            with naming_source(new.name):
                kept = with_state_kept(old, new, forms, trial.rules)
            arrivals[key] = Arrival(kept, effect)
        if what := losses(old, kept, forms, trial.rules):
            lost.append(msg("{name} would lose: {what}.", name=new.name, what=what))
    return ImportPreview(tuple(arrivals.values()), trial.rules, tuple(lost), reading.told_left_out)


def _character(
    sheet: WrittenSheet, game: Game[Any], trial: World[Any, Any], reading: Reading
) -> Character | None:
    """Read a sheet. After a fault it is read again without that key, to find the row's other faults."""
    while True:
        with reading.gathering(), naming_sheet(sheet, game.tabletop.forms.terms):
            character: Character = trial.sheet.from_sheet(_values(sheet, game), trial.rules)
            return character
        key = (reading.faults[-1].field or "").partition(".")[0]
        if key not in sheet.values or common_key(key) in ("name", "game") or reading.has_too_many_faults:
            return None
        sheet = sheet._replace(values={each: value for each, value in sheet.values.items() if each != key})


def _values(sheet: WrittenSheet, game: Game[Any]) -> Body:
    written_for = str(sheet.values.get("game", game.id))
    if folded(written_for) not in (game.id, folded(game.name)):
        refusal = msg(
            "This sheet is for the game “{other}”. The campaign takes sheets for {game}.",
            other=quoted(written_for),
            game=game.id,
        )
        raise InputError(refusal, "game")
    return {key: value for key, value in without_ids(sheet.values).items() if key != "game"}


def _name_taken(character: Character) -> RuleError:
    return RuleError(
        msg("There is already a character called {name}. Use another name.", name=character.name)
    )


def _admit(character: Character, as_template: bool, trial: World[Any, Any], replace: bool) -> Effect:
    others = own_templates(trial) if as_template else trial.characters.values()
    name = folded_name(character.name)
    namesake = next((each for each in others if folded_name(each.name) == name), None)
    if namesake and not replace:
        refusal = msg(
            "The campaign already has {name}. Use another name, or choose to replace.",
            name=namesake.name,
        )
        raise RuleError(refusal, "replace")
    character.id = namesake.id if namesake else ""
    if as_template:
        shelf_of(trial).keep(character)
        return "template"
    (trial.replace if namesake else trial.add)(character)
    return "replaced" if namesake else "added"


class _Gear:
    """Gathers items on their owners' sheets. With `replace`, an owner first loses what they had."""

    def __init__(self, trial: World[Any, Any], replace: bool) -> None:
        self._trial, self._replace = trial, replace
        self._forms = game_of(trial).tabletop.forms
        self._lists = by_word(self._forms.gear_lists)
        self._sheets: dict[str, Body] = {}

    def give(self, item: Body) -> None:
        trial = self._trial
        if "owner" not in item:
            raise InputError(msg("{what}: this is needed. Fill it in.", what="owner"))
        owner = trial.find(str(item.pop("owner")), "owner")
        given, heading = str(item.pop("list", "")), str(item.pop(LISTED_UNDER, ""))
        written = given or self._forms.gear_list_for(item, trial.rules) or heading or self._forms.other_gear
        if (key := self._lists.get(folded(written))) is None:
            raise unknown(msg("List"), written, self._forms.gear_lists, "list", self._lists)
        if owner.id not in self._sheets:
            lost = set(self._forms.gear_lists) if self._replace else None
            self._sheets[owner.id] = owner.model_dump(mode="json", exclude=lost)
        sheet, several = self._sheets[owner.id], isinstance(getattr(owner, key), list)
        # A name alone is read as in a sheet's list, where “Rep +2” has a bonus and “3 fakler” a count.
        bare = several and not given and list(map(common_key, item)) == ["name"]
        entry = next(iter(item.values())) if bare else item
        alone = {"name": owner.name, "kind": owner.kind, key: [entry] if several else entry}
        trial.sheet.from_sheet(alone, trial.rules)
        if several:
            sheet.setdefault(key, []).append(entry)
        elif sheet.get(key):
            refusal = msg(
                "{name} can have only one under {list}. Put this in another list, or choose to replace.",
                name=owner.name,
                list=key,
            )
            raise RuleError(refusal, "replace")
        else:
            sheet[key] = item

    def owners(self) -> list[Character]:
        found = []
        for sheet in self._sheets.values():
            with naming_source(sheet["name"]):
                found.append(self._trial.sheet.from_sheet(sheet, self._trial.rules))
        return found
