"""Adds characters from their sheets."""

from typing import Annotated, Any, Self

from pydantic import Field, JsonValue, PrivateAttr, SerializeAsAny

from slagbord.campaign.world import game_of
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.model import validated
from slagbord.core.rules.rulings import Tables
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Character
from slagbord.core.state.foes import shelf_of
from slagbord.core.state.identity import keep_ids
from slagbord.core.state.replacing import losses
from slagbord.core.state.spelling import yes_or_no
from slagbord.core.state.world import MAX_CHARACTERS, World, folded_name
from slagbord.messages import Argument, Message, msg


class CharacterAdded(Event):
    text = msg("{name} is in the campaign.")
    name: str


class SheetReplaced(Event):
    text = msg("The sheet of {name} is updated.")
    name: str


class LostInReplacing(Event):
    kind, privacy, text = "note", "secret", msg("{name} loses: {what}.")
    name: str
    what: Argument


class TemplateImported(Event):
    privacy, text = "secret", msg("{name} is defined.")
    name: str


class LeftOutOfImport(Event):
    kind, privacy = "note", "secret"
    told: Message

    def wording(self) -> Message:
        return self.told


class AddCharacters(Command[Any, Any]):
    id = "import"
    title = msg("Add characters")
    sheets: Annotated[
        SerializeAsAny[tuple[dict[str, JsonValue], ...]],
        Ask(msg("Sheets"), offered=False),
        Field(min_length=1, max_length=2 * MAX_CHARACTERS),
    ]
    replace: Annotated[bool, Ask(msg("Replace characters with the same name"))] = False
    _left_out: tuple[Message, ...] = PrivateAttr(())
    _read_under: Tables | None = PrivateAttr(None)

    def telling_of(self, left_out: tuple[Message, ...]) -> Self:
        """Have the report name what was left out of the files that the sheets came from."""
        self._left_out = left_out
        return self

    def already_read(self, tables: Tables) -> Self:
        """Say that the sheets are what `from_sheet` made under these tables, and need no second reading."""
        self._read_under = tables
        return self

    def play(self, world: World[Any, Any], run: Run) -> None:
        added: list[Character] = []
        forms, is_read = game_of(world).tabletop.forms, self._read_under is world.rules.tables
        if self.replace:
            world.call_in(*world.absent)
        for sheet in self.sheets:
            values = {key: value for key, value in sheet.items() if key != "template"}
            character = (
                validated(world.sheet, values) if is_read else world.sheet.from_sheet(values, world.rules)
            )
            if yes_or_no(sheet.get("template", False), "template"):
                shelf_of(world).keep(character)
                run.emit(TemplateImported(character.name))
                continue
            name, others = folded_name(character.name), world.characters.values() if self.replace else ()
            namesake = next((each for each in others if folded_name(each.name) == name), None)
            if namesake and namesake not in added:
                character.id = namesake.id
                keep_ids(namesake, character)
                world.replace(character)
                if character.absent:
                    game_of(world).tabletop.forget(world, character)
                run.emit(SheetReplaced(character.name))
                if lost := losses(namesake, character, forms, world.rules):
                    run.emit(LostInReplacing(character.name, lost))
            else:
                world.add(character)
                run.emit(CharacterAdded(character.name))
            added.append(character)
        for line in self._left_out:
            run.emit(LeftOutOfImport(line))
        run.data["added"] = [character.name for character in added]
        if all(character.hidden for character in added):
            run.secrecy = "secret"
