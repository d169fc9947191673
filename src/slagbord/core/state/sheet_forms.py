"""What a game tells import, export and the editor about its sheets."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Literal

from slagbord.core.rules.rulings import Rules, T
from slagbord.core.rules.tables import Row
from slagbord.core.state.spelling import Terms, listed
from slagbord.core.state.world import Body, C, World
from slagbord.errors import InputError
from slagbord.messages import Argument, Message, msg

Contents = Literal["all", "characters", "monsters", "gear"]

_COMMON_LABELS = {
    "name": msg("Name"),
    "kind": msg("Kind"),
    "hidden": msg("Hidden"),
    "absent": msg("Absent"),
    "coins": msg("Coins"),
    "experience_points": msg("Experience points"),
    "conditions": msg("Conditions"),
    "condition_terms": msg("Duration"),
    "notes": msg("Notes"),
    "secret_notes": msg("Secret notes, for you alone"),
    ".name": msg("Name"),
    ".kind": msg("Kind"),
}
KIND_TITLES = {"pc": msg("Player character"), "npc": msg("NPC"), "monster": msg("Monster")}


class SheetForms(Generic[T, C]):
    """How a game's sheets stand in files. The defaults serve a game with no gear."""

    gear_lists: Terms = {}
    """The keys of a sheet that hold gear."""
    other_gear = ""
    """The one of them that takes what belongs in no other."""
    belongings: Sequence[str] = ()
    """The keys that hold named things which play can add to: gear, and what has been learnt."""
    item_state: Sequence[str] = ()
    """The keys of an item that play changes, such as its wear."""
    other_keys: Sequence[str] = ()
    """Keys that a sheet or an item may have, though they are neither stored nor in `terms`."""
    terms: Mapping[str, Terms] = {}
    """The names of the keys of a sheet, under "", and of the tables that stand under each of its keys."""
    examples: Mapping[Contents, Sequence[Body]] = {}
    """The rows of a file to fill in. An empty text is a column left blank."""

    def labels(self, rules: Rules[T]) -> Mapping[str, Message]:
        """What people call the keys of a sheet or another document. An item's key begins with a dot."""
        return {}

    def labels_of(self, rules: Rules[T]) -> Mapping[str, Message]:
        """The game's labels, and those of the keys that all games have."""
        return {**_COMMON_LABELS, **self.labels(rules)}

    def edited(self, world: World[T, C], old: C, sheet: Body) -> C:
        """Read `sheet`, which is the dump of `old` with some values changed."""
        return world.sheet.from_sheet(sheet, world.rules)

    def state_of_play(self, old: C, new: C) -> Body:
        """The wounds and the like of `old`, as they would stand on the sheet `new`."""
        return {}

    def label(self, path: str, sheet: Body, rules: Rules[T]) -> Argument:
        """What the log calls a dotted path in `sheet`. A key without a label stays as it is."""
        labels = self.labels_of(rules)
        key, *inner = path.split(".")
        item = sheet.get(key)
        if inner and isinstance(item, list):
            item = {str(place): each for place, each in enumerate(item, 1)}.get(inner.pop(0))
        if path in labels or not inner:
            return labels.get(path) or labels.get(key, path)
        if len(inner) > 1 or f".{inner[0]}" not in labels:
            return path
        whose = (isinstance(item, dict) and item.get("name")) or labels.get(key, key)
        return msg("{item}, {field}", item=whose, field=labels[f".{inner[0]}"])

    def value_rows(self, rules: Rules[T]) -> Mapping[str, Mapping[str, Row]]:
        """The rows whose ids stand under a key, and go by their terms. The keys are as in `labels`."""
        return {}

    def value_names(self, rules: Rules[T]) -> Mapping[str, Mapping[str, Message]]:
        """What people call the ids that stand under a key."""
        tables = self.value_rows(rules).items()
        return {key: {row.id: row.term for row in rows.values()} for key, rows in tables}

    def value_names_at(self, path: str, rules: Rules[T]) -> Mapping[str, Message]:
        """What people call the ids that stand at a dotted path by places, or in the list there."""
        return {"kind": KIND_TITLES, **self.value_names(rules)}.get(_key_of(path), {})

    def typed_names_at(self, path: str, rules: Rules[T]) -> Mapping[str, str]:
        """Like `value_names_at`, but only the names that lead back to their rows from a list with commas."""
        rows = self.value_rows(rules).get(_key_of(path), {})
        return {key: row.name for key, row in rows.items() if row.name and listed(row.name) == [row.name]}

    def described(self, value: object, rules: Rules[T]) -> Message | None:
        """A value on a sheet in words, where it would otherwise be logged as keys and ids."""
        return None

    def written(self, character: C, rules: Rules[T]) -> Body:
        """A sheet that `from_sheet` reads as this character, without what goes without saying."""
        return character.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)

    def gear_rows(self, rules: Rules[T]) -> Iterable[Row]:
        """The kinds of gear in the tables. A name that is one of these is not taken for a character's."""
        return ()

    def gear_list_for(self, item: Mapping[str, Any], rules: Rules[T]) -> str | None:
        """Where an item goes if its row does not say, or None if its name and values do not tell."""
        raise InputError(msg("This game has no gear. Take the owner off the sheet."), "owner")

    def keys_in(self, rules: Rules[T]) -> Terms:
        """The keys that these rules add to a sheet, with their other names."""
        return {}

    def sheets_in(self, rules: Rules[T]) -> Mapping[str, Body]:
        """The sheets that the rules themselves hold, such as monsters, by each name that finds them."""
        return {}


def _key_of(path: str) -> str:
    """Write the last key of a dotted path as `labels` does."""
    *holders, key = [step for step in path.split(".") if not step.isdecimal()] or [""]
    return f".{key}" if holders else key
