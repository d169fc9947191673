"""Edits a sheet, or another document, field by field."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field, JsonValue

from slagbord.campaign.commands import events
from slagbord.campaign.commands.merging import merged
from slagbord.campaign.commands.patches import (
    NEW,
    as_text,
    by_place,
    located,
    patch,
    places_of_things,
    value_at,
)
from slagbord.campaign.world import game_of
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Settings
from slagbord.core.state.foes import shelf_of
from slagbord.core.state.identity import keep_ids
from slagbord.core.state.templates import find_template
from slagbord.core.state.world import Body, World
from slagbord.errors import AccessError, InputError, RuleError, quoted, unknown
from slagbord.messages import Argument, Message, msg, with_hint

TEMPLATE = "template/"
"""With a template's name after it, this stands for a document's key."""
_FOR_PLAYERS = {"notes"}
NOTES = {"notes", "secret_notes"}
# The log tells these in the words of the buttons that set them.
_SWITCHES = {
    "hidden": (msg("Reveal"), msg("Hide")),
    "open_numbers": (msg("Hide its numbers"), msg("Show its numbers")),
}


class Contents(NamedTuple):
    """A document as it is stored, and as it is shown with what is derived from it."""

    stored: Body
    shown: Body

    def at(self, path: str) -> Any:
        """Give what is shown at a path, or else what is stored there, or None."""
        place = by_place(self.stored, path)
        return value_at(self.holding(place), place)

    def holding(self, place: str | None) -> Body:
        return self.stored if value_at(self.shown, place) is None else self.shown


class Edit(Command[Any, Any]):
    """A patch to a character, or to one of the other documents. Paths are dotted.

    A step into a list is a place counted from 1, a thing's id, or `new`. The edit is refused only if a path
    in `expected` no longer has that value, so people can edit one sheet together. With `autosave`, notes
    that have changed are merged instead.
    """

    id = "edit"
    title = msg("Edit")
    reaches_absent = True
    player_fields = frozenset({"changes", "expected", "autosave"})
    actor: Annotated[str | None, Ask(msg("Character"), character=True)] = None
    document: Annotated[str | None, Ask(msg("Document"))] = None
    changes: Annotated[
        dict[str, JsonValue], Ask(msg("Changes"), offered=False), Field(min_length=1, max_length=500)
    ]
    expected: Annotated[dict[str, JsonValue], Ask(msg("Values before the change"), offered=False)] = {}
    autosave: Annotated[bool, Ask(msg("Notes"), offered=False)] = False

    def headline(self, world: World[Any, Any]) -> Message:
        if str(self.document).startswith(TEMPLATE):
            return msg(
                "{actor}: {action}", actor=str(self.document).removeprefix(TEMPLATE), action=self.title
            )
        return super().headline(world)

    def only_saves_notes(self, player: str | None) -> bool:
        return (self.autosave or player is not None) and self.changes.keys() <= NOTES

    def admit_player(self, character_id: str) -> None:
        super().admit_player(character_id)
        if (self.changes.keys() | self.expected.keys()) - _FOR_PLAYERS:
            raise AccessError(msg("A player can edit only the notes. Ask the game master."), "changes")

    def play(self, world: World[Any, Any], run: Run) -> None:
        before = contents_of(world, self.actor, self.document)
        changes = self._checked_changes(before, world)
        patched, removed = patch(before.stored, changes), _removed_ids(before.stored, changes)
        if self.actor is not None:
            edited = game_of(world).tabletop.forms.edited(world, world.characters[self.actor], patched)
            edited.id = self.actor
            keep_ids(world.characters[self.actor], edited, removed)
            world.replace(edited)
            if edited.absent:
                game_of(world).tabletop.forget(world, edited)
        elif str(self.document).startswith(TEMPLATE):
            _put_template(world, str(self.document), patched, removed)
        else:
            _put_document(world, str(self.document), patched, before.stored, removed)
        after = contents_of(world, self.actor, self.document)
        for path in changes:
            run.emit(self._difference(path, before, after, world))
        if self.actor is None or not edited.is_pc or changes.keys() <= NOTES:
            run.secrecy = "secret"

    def _checked_changes(self, present: Contents, world: World[Any, Any]) -> dict[str, Any]:
        """Give the changes with notes merged, and refuse one that is stale or would change an id."""
        changes = dict(self.changes)
        if self.actor and "id" in changes:
            raise RuleError(msg("A character's id never changes. Edit the name instead."), "id")
        ids = {f"{place}.id" for place, _ in places_of_things(present.stored)}
        for path in changes:
            if located(present.stored, path) in ids:
                raise RuleError(msg("An id never changes. Edit the name instead."), path)
        for path, expected in self.expected.items():
            place = located(present.stored, path)
            now = as_text(present.at(place))
            if self.autosave and path in NOTES and isinstance(typed := changes.get(path), str):
                changes[path] = merged(as_text(expected), now, typed)
            elif now != as_text(expected):
                refusal = msg(
                    "{key} was changed meanwhile, to “{value}”. Look again.",
                    key=label_of(path, present, world),
                    value=in_words(present.at(place), place, world),
                )
                raise RuleError(refusal, path)
        return changes

    def _difference(self, path: str, before: Contents, after: Contents, world: World[Any, Any]) -> Event:
        if self.actor and path in _SWITCHES:
            return events.Switched(_SWITCHES[path][bool(after.at(path))])
        holder, _, last = path.rpartition(".")
        old, new = [before.at(path)], [after.at(path)]
        if last == NEW and isinstance(grown := after.at(holder), list):
            new = grown[len(before.at(holder)) :] or [None]
        elif self.changes[path] is None and last.isdecimal():
            new = [None]  # The next item of the list has taken the place of the removed one.
        place = by_place(before.stored, holder if last == NEW else path) or path
        was, now = (tuple(in_words(each, place, world) or "–" for each in values) for values in (old, new))
        event = events.Edited if self.actor and path not in NOTES else events.EditedInSecret
        return event(label_of(path, before, world), was, now)


def contents_of(world: World[Any, Any], actor: str | None, document: str | None = None) -> Contents:
    """Give the contents of a character, or of the document with this key."""
    if (actor is None) == (document is None):
        raise InputError(msg("Name one character or one document to edit."), "actor")
    if actor is not None:
        character = world.find(actor, "actor")
        return Contents(character.model_dump(mode="json"), character.shown(world.rules))
    if str(document).startswith(TEMPLATE):
        template = find_template(world, str(document).removeprefix(TEMPLATE), "document")
        return Contents(template.model_dump(mode="json"), template.shown(world.rules))
    documents = game_of(world).tabletop.singletons
    if document not in documents:
        raise unknown(msg("Document"), str(document), documents, "document")
    body = world.get(documents[document]).model_dump(mode="json")
    return Contents(body, body)


def label_of(path: str, contents: Contents, world: World[Any, Any]) -> Argument:
    """Give what people call the field at a path."""
    place = by_place(contents.stored, path) or path
    return game_of(world).tabletop.forms.label(place, contents.holding(place), world.rules)


def in_words(value: Any, place: str, world: World[Any, Any]) -> Argument:
    """Give what people call a value that stands at a path by places."""
    if isinstance(value, bool):
        return msg("Yes") if value else msg("No")
    forms = game_of(world).tabletop.forms
    names, several = forms.value_names_at(place, world.rules), value if isinstance(value, list) else [value]
    if any(as_text(each) in names for each in several):
        return tuple(names.get(as_text(each)) or quoted(as_text(each)) for each in several)
    return forms.described(value, world.rules) or quoted(as_text(value))


def _removed_ids(body: Body, changes: Body) -> set[str]:
    removed = {by_place(body, path) for path, value in changes.items() if value is None}
    return {thing_id for place, thing_id in places_of_things(body) if place in removed}


def _put_template(world: World[Any, Any], key: str, patched: Body, removed: set[str]) -> None:
    """Store an edited template. A monster of the rules becomes the campaign's own by it."""
    old = find_template(world, key.removeprefix(TEMPLATE), "document")
    edited = game_of(world).tabletop.forms.edited(world, old, patched)
    if edited.name != old.name:
        refusal = with_hint(msg("Rename the template instead, so that its encounters follow."), "template")
        raise InputError(refusal, "name")
    keep_ids(old, edited, removed)
    shelf = shelf_of(world)
    if any(each is old for each in shelf.monsters):
        shelf.monsters = [edited if each is old else each for each in shelf.monsters]
    else:
        shelf.keep(edited)


def _put_document(world: World[Any, Any], key: str, patched: Body, before: Body, removed: set[str]) -> None:
    tabletop = game_of(world).tabletop
    edited = validated(tabletop.singletons[key], patched)
    keep_ids(world.get(type(edited)), edited, removed)
    world.put(edited)
    if isinstance(edited, Settings):
        if edited.house_rules != before["house_rules"]:
            raise InputError(
                with_hint(msg("House rules are set whole, from their file."), "house-rules"), "changes"
            )
        typed = dict(edited.rulings.items() - before["rulings"].items())
        untouched = {name: option for name, option in edited.rulings.items() if name not in typed}
        edited.rulings = {**untouched, **Rules(world.rules.tables).with_rulings(typed).chosen}
    # Documents are validated by shape alone, so only reading the state finds an id that names nothing.
    try:
        tabletop.shown(world)
        tabletop.facts(world)
    except KeyError as missing:
        refusal = msg(
            "“{given}” names nothing in this campaign. Give an id, or use the action that sets it.",
            given=quoted(missing.args[0]),
        )
        raise InputError(refusal, "changes") from None
