"""Renames and removes templates, and keeps the encounters that use them in step."""

from typing import Annotated, Any

from slagbord.campaign.adventure.encounters import encounters_with
from slagbord.campaign.commands.encounters import EncounterRemoved
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Name
from slagbord.core.state.foes import shelf_of
from slagbord.core.state.templates import find_template, template_named
from slagbord.core.state.world import World
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg


class TemplateRenamed(Event):
    privacy, text = "secret", msg("{before} is now called {after}.")
    before: str
    after: str


class TemplateRemoved(Event):
    privacy, text = "secret", EncounterRemoved.text
    name: str


class ChangeTemplate(Command[Any, Any]):
    """Characters that were made from the template stay as they are."""

    id = "template"
    title = msg("Rename or remove a template")
    name: Annotated[Name, Ask(msg("Template"))]
    rename: Annotated[Name | None, Ask(msg("New name"))] = None
    remove: Annotated[bool, Ask(msg("Remove it"))] = False

    def secrecy(self, world: World[Any, Any]) -> Secrecy:
        return "secret"

    def play(self, world: World[Any, Any], run: Run) -> None:
        if (self.rename is not None) == self.remove:
            raise InputError(msg("Give either a new name or remove."), "rename")
        shelf, template = shelf_of(world), find_template(world, self.name, "name")
        if all(each is not template for each in shelf.monsters):
            raise RuleError(msg("{name} is in the house rules. Change it there.", name=template.name), "name")
        users = encounters_with(world, template.name)
        if self.rename:
            if template_named(world, self.rename) not in (None, template):
                raise RuleError(msg("{name} is already defined.", name=self.rename), "rename")
            run.emit(TemplateRenamed(template.name, self.rename))
            for group in (group for each in users for group in each.groups_of(template.name)):
                group.template = self.rename
            template.name = self.rename
            return
        shelf.monsters = [each for each in shelf.monsters if each is not template]
        if waiting := tuple(each.name for each in users if not each.started):
            refusal = msg(
                "{name} is needed in {names}. Change that first.", name=template.name, names=waiting
            )
            self.require(template_named(world, template.name), refusal, "name")
        run.emit(TemplateRemoved(template.name))
