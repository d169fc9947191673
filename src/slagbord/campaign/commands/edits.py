"""Edits a sheet, or another document, field by field."""

from typing import Annotated, Any

from pydantic import Field, JsonValue

from slagbord.campaign.commands.merging import merged
from slagbord.campaign.commands.patches import as_text, patch, value_at
from slagbord.campaign.world import game_of
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.report import Audience
from slagbord.core.actions.run import Run
from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Settings
from slagbord.core.state.world import Body, World
from slagbord.errors import AccessError, InputError, RuleError, quoted, unknown
from slagbord.messages import msg

_FOR_PLAYERS = {"notes"}
_NOTES = {"notes", "secret_notes"}
# The log tells these in the words of the buttons that set them.
_SWITCHES = {
    "hidden": (msg("Reveal"), msg("Hide")),
    "open_numbers": (msg("Hide its numbers"), msg("Show its numbers")),
}


class Edit(Command[Any, Any]):
    """A patch to a character, or to one of the other documents. Paths are dotted, and lists count from 1.

    It is stale only if a path in `expected` no longer has that value, so people can edit one sheet together.
    """

    id = "edit"
    title = msg("Edit")
    player_fields = frozenset({"changes", "expected", "autosave"})
    actor: Annotated[str | None, Ask(msg("Character"), character=True)] = None
    document: Annotated[str | None, Ask(msg("Document"))] = None
    changes: Annotated[
        dict[str, JsonValue], Ask(msg("Changes"), offered=False), Field(min_length=1, max_length=500)
    ]
    expected: Annotated[dict[str, JsonValue], Ask(msg("Values before the change"), offered=False)] = {}
    autosave: Annotated[bool, Ask(msg("Notes"), offered=False)] = False

    def only_saves_notes(self, player: str | None) -> bool:
        return (self.autosave or player is not None) and self.changes.keys() <= _NOTES

    def admit_player(self, character_id: str) -> None:
        super().admit_player(character_id)
        if (self.changes.keys() | self.expected.keys()) - _FOR_PLAYERS:
            raise AccessError(msg("A player can edit only the notes. Ask the game master."), "changes")

    def play(self, world: World[Any, Any], run: Run) -> None:
        if (self.actor is None) == (self.document is None):
            raise InputError(msg("Name one character or one document to edit."), "actor")
        audience: Audience = "secret"
        if self.actor is not None:
            if "id" in self.changes:
                raise RuleError(msg("A character's id never changes. Edit the name instead."), "id")
            character = world.characters[self.actor]
            before = character.shown(world.rules)
            edited = world.sheet.from_sheet(
                self._patched(character.model_dump(mode="json"), before), world.rules
            )
            edited.id = character.id
            world.replace(edited)
            after, audience = edited.shown(world.rules), edited.audience
        else:
            before, after = self._edit_document(world, str(self.document))
        told = {path: "secret" if path in _NOTES else audience for path in self.changes}
        for path, seen_by in told.items():
            if self.actor and path in _SWITCHES:
                run.say("change", _SWITCHES[path][bool(value_at(after, path))], audience=seen_by)
                continue
            forms, values = game_of(world).tabletop.forms, [value_at(body, path) for body in (before, after)]
            if self.changes[path] is None and path.rpartition(".")[2].isdecimal():
                values[1] = None  # The next item of the list has taken the place of the removed one.
            was, now = (forms.described(each, world.rules) or quoted(as_text(each)) or "–" for each in values)
            key = forms.label(path, before, world.rules)
            run.say(
                "change", msg("{key}: {before} → {after}", key=key, before=was, after=now), audience=seen_by
            )
        if "public" not in told.values():
            run.secrecy = "secret"

    def _edit_document(self, world: World[Any, Any], key: str) -> tuple[Body, Body]:
        documents = game_of(world).tabletop.singletons
        if key not in documents:
            raise unknown(msg("Document"), key, documents, "document")
        before = world.get(documents[key]).model_dump(mode="json")
        world.put(edited := validated(documents[key], self._patched(before, before)))
        if isinstance(edited, Settings):
            if edited.house_rules != before["house_rules"]:
                raise InputError(
                    msg("House rules are set whole, from their file. Use house-rules."), "changes"
                )
            typed = dict(edited.rulings.items() - before["rulings"].items())
            untouched = {key: option for key, option in edited.rulings.items() if key not in typed}
            edited.rulings = {**untouched, **Rules(world.rules.tables).with_rulings(typed).chosen}
        # Documents are validated by shape alone, so only reading the state finds an id that names nothing.
        try:
            game_of(world).tabletop.shown(world)
            game_of(world).tabletop.facts(world)
        except KeyError as missing:
            refusal = msg(
                "“{given}” names nothing in this campaign. Give an id, or use the action that sets it.",
                given=quoted(missing.args[0]),
            )
            raise InputError(refusal, "changes") from None
        return before, edited.model_dump(mode="json")

    def _patched(self, body: Body, shown: Body) -> Body:
        changes = dict(self.changes)
        for path, expected in self.expected.items():
            now = value_at(shown, path)
            if self.autosave and path in _NOTES and isinstance(typed := changes.get(path), str):
                changes[path] = merged(as_text(expected), as_text(now), typed)
            elif as_text(now) != as_text(expected):
                refusal = msg(
                    "{key} was changed meanwhile, to “{value}”. Look again.",
                    key=path,
                    value=quoted(as_text(now)),
                )
                raise RuleError(refusal, path)
        return patch(body, changes)
