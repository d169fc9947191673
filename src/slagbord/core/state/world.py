"""A working copy of a campaign's documents. Nothing is saved unless the whole action succeeds."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from os import urandom
from typing import Generic, NamedTuple, Protocol, TypeVar, cast

from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character, Part, Record, Singleton, Thing
from slagbord.core.state.identity import CHARACTER_ID, RECORD_ID, Ids, things_in
from slagbord.core.state.stored import Body as Body
from slagbord.core.state.stored import Stored
from slagbord.errors import InputError, LimitError, RuleError, unknown
from slagbord.messages import Named, msg

C = TypeVar("C", bound=Character)
C_co = TypeVar("C_co", bound=Character, covariant=True)
S = TypeVar("S", bound=Singleton)
R = TypeVar("R", bound=Record)

MAX_CHARACTERS = 500
MAX_WITH_ABSENT = 2_000
CHARACTER = "character/"

# An import compares each new name with all the others, and every row of its file has the same keys.
folded_name = lru_cache(2 * MAX_WITH_ABSENT)(folded)


class Change(NamedTuple):
    """A document's images. None is a document that does not exist."""

    before: Body | None
    after: Body | None


class Shapes(Protocol[C_co]):
    """The classes of a game's documents."""

    @property
    def sheet(self) -> type[C_co]: ...
    @property
    def documents(self) -> Sequence[type[Singleton]]: ...


class World(Generic[T, C]):
    def __init__(
        self,
        rules: Rules[T],
        shapes: Shapes[C],
        stored: Mapping[str, Body],
        waiting: frozenset[str] = frozenset(),
        ids: Ids | None = None,
    ) -> None:
        self.rules = rules
        self.shapes = shapes
        self.sheet = shapes.sheet
        self.waiting = waiting
        """The ids of characters who have another roll open."""
        self.player: str | None = None
        """The id of the character whose player gave the command, or None for the game master."""
        self.ids = ids or Ids()
        self.at_start: World[T, C] | None = None
        """For a roll that was paused, the world as it was then. The roll takes its numbers from there."""
        self._stored = stored if isinstance(stored, Stored) else Stored(stored)
        self._read_so_far: dict[str, Part | None] = {}
        """The documents that have been read, but for characters. None is a record that was dropped."""
        self._asked_for: set[str] = set()
        """The keys of those that this working copy has handed out or taken in. No other can have changed."""

    @cached_property
    def characters(self) -> dict[str, C]:
        """The characters who are present, by id."""
        return {key.removeprefix(CHARACTER): self._read(body) for key, body in self._present()}

    @cached_property
    def absent(self) -> dict[str, Body]:
        """The stored sheets of the others, by id. They are left unread until one is asked for."""
        sheets = self._stored.folder(CHARACTER).items()
        return {key.removeprefix(CHARACTER): body for key, body in sheets if body.get("absent")}

    def names(self) -> dict[str, str]:
        """Give the names of all characters, present or absent, by id."""
        absent = {key: str(body.get("name")) for key, body in self.absent.items()}
        return absent | {key: each.name for key, each in self.characters.items()}

    def everyone(self) -> list[C]:
        """Read the absent too. What is done to them is not saved."""
        return [*self.characters.values(), *map(self._read, self.absent.values())]

    def call_in(self, *ids: str) -> None:
        """Put these among `characters` in this working copy, though they are absent."""
        if wanted := [key for key in ids if key in self.absent]:
            self.characters = self.characters | {key: self._read(self.absent[key]) for key in wanted}
            self.absent = {key: body for key, body in self.absent.items() if key not in self.characters}

    def _present(self) -> Iterator[tuple[str, Body]]:
        return ((key, body) for key, body in self._stored.folder(CHARACTER).items() if not body.get("absent"))

    def _read(self, body: Body) -> C:
        return _named(validated(self.sheet, body))

    def get(self, document: type[S]) -> S:
        self._asked_for.add(document.key)
        return self._singleton(document)

    def _singleton(self, document: type[S]) -> S:
        if document.key not in self._read_so_far:
            self._read_so_far[document.key] = validated(document, self.as_stored(document.key))
        return cast(S, self._read_so_far[document.key])

    def as_stored(self, key: str) -> Body:
        """Give a document as it was before this action. One that was not stored is empty."""
        return self._stored.get(key, {})

    def stored_records(self, kind: type[Record]) -> dict[str, Body]:
        """Give the records of a kind as they are stored, by id, for lists that need only a field or two."""
        prefix = kind.key_of("")
        return {key[len(prefix) :]: body for key, body in self._stored.folder(prefix).items()}

    def record(self, kind: type[R], identity: str) -> R | None:
        self._asked_for.add(key := kind.key_of(identity))
        if key not in self._read_so_far and key in self._stored:
            self._read_so_far[key] = validated(kind, self._stored[key])
        return cast(R | None, self._read_so_far.get(key))

    def records(self, kind: type[R]) -> list[R]:
        """Read every record of a kind, with those that were added in this working copy."""
        stored = (self.record(kind, identity) for identity in self.stored_records(kind))
        added = (each for key, each in self._read_so_far.copy().items() if key not in self._stored)
        return [each for each in (*stored, *added) if isinstance(each, kind)]

    def add_record(self, record: R, name: str) -> R:
        """Add a record, with a new id that follows from its name, or from chance if players will see it."""
        seed = urandom(16).hex() if record.id_is_seen else record.key_of(folded(name))
        record.id = self.ids.new(RECORD_ID, seed)
        self._hold(record.key_of(record.id), record)
        return record

    def drop_record(self, record: Record) -> None:
        self._hold(record.key_of(record.id), None)

    def _hold(self, key: str, document: Part | None) -> None:
        self._asked_for.add(key)
        self._read_so_far[key] = document

    def load(self) -> None:
        """Read the characters and the game's stored documents now, instead of when they are asked for."""
        if any(key != each.id for key, each in self.characters.items()):
            raise InputError(msg("A character's id never changes. Edit the name instead."))
        for document in self.shapes.documents:
            if document.key in self._stored:
                self._singleton(document)

    def differences(self, other: "World[T, C]") -> set[str]:
        """Give the keys of the documents that were stored differently for the two."""
        return self._stored.differences(other._stored)

    def share(self, other: "World[T, C]") -> None:
        """Take its documents where they are alike, instead of reading them. A change then shows in both."""
        changed = self.differences(other)
        self._read_so_far = other._read_so_far.copy()  # Another thread may be reading records into it.
        for key in changed:
            self._read_so_far.pop(key, None)
        self.characters = {
            (name := key.removeprefix(CHARACTER)): self._read(body)
            if key in changed
            else other.characters[name]
            for key, body in self._present()
        }

    def discard(self, keys: Collection[str]) -> None:
        """Forget these documents and all records, so that a world that shares with this reads them anew."""
        self._stored = self._stored.with_changes(dict.fromkeys(keys))
        self._read_so_far = {
            key: each
            for key, each in self._read_so_far.items()
            if isinstance(each, Singleton) and key not in keys
        }

    def put(self, document: Singleton) -> None:
        self._hold(document.key, document)

    def find(self, name: str, field: str | None = None, *, player: str | None = None) -> C:
        """Find a character by id, or by name in any case. A player finds no other who is hidden or absent."""
        known = {
            key: each for key, each in self.characters.items() if player in (None, key) or not each.hidden
        }
        found = known.get(name) or next(
            (each for each in known.values() if folded(each.name) == folded(name)), None
        )
        for key, body in self.absent.items() if found is None else ():
            if player in (None, key) and (name == key or folded_name(str(body.get("name"))) == folded(name)):
                return self._read(body)
        if found is None:
            raise unknown(msg("Character"), name, sorted(each.name for each in known.values()), field)
        return found

    def add(self, character: C) -> C:
        """Add a character, and give it and all that it owns new ids."""
        # An id is made from the name, and a hidden one must not use up that of a later namesake.
        seed = f"{character.name} (hidden)" if character.hidden else character.name
        character.id = self.ids.new(CHARACTER_ID, folded(seed))
        for thing in things_in(character):
            self.identify(thing, character)
        self.replace(character)
        self.require_room()
        return character

    def require_room(self) -> None:
        """Refuse a campaign that has grown past its limits."""
        if len(self.characters) + len(self.absent) > MAX_WITH_ABSENT:
            raise LimitError(
                msg("A campaign holds at most {limit} characters. Remove some.", limit=MAX_WITH_ABSENT)
            )
        if sum(not each.absent for each in self.characters.values()) > MAX_CHARACTERS:
            raise LimitError(
                msg("At most {limit} characters can be present. Send some away.", limit=MAX_CHARACTERS)
            )

    def identify(self, thing: Thing, holder: Character | None = None) -> None:
        """Give a new thing its id at once, instead of when the world is saved."""
        self.ids.renew(thing, CHARACTER + holder.id if holder else "")

    def replace(self, character: C) -> None:
        name = folded_name(character.name)
        self.call_in(character.id)
        for key, other in self.names().items():
            if folded_name(other) == name and key != character.id:
                raise RuleError(
                    msg(
                        "There is already a character called {name}. Use another name.",
                        name=Named(other, key),
                    ),
                    "name",
                )
        self.characters[character.id] = _named(character)

    def changes(self, *, of_characters: bool = True) -> dict[str, Change]:
        """Compare each document with what is stored. New things get their ids here.

        Without the characters none does, since a thing that has come from a sheet would seem new.
        """
        present = {key: each for key, each in self._read_so_far.items() if key in self._asked_for}
        if of_characters and "characters" in self.__dict__:
            present |= {
                key: None
                for key in self._stored.folder(CHARACTER)
                if key.removeprefix(CHARACTER) not in self.absent
            }
            present |= {CHARACTER + key: character for key, character in self.characters.items()}
        found: dict[str, Change] = {}
        for key, document in present.items():
            before = self._stored.get(key)
            if document is None:
                found |= {key: Change(before, None)} if before else {}
            elif (after := document.model_dump(mode="json")) != before and not _as_loaded(
                document, after, before
            ):
                validated(type(document), after)
                found[key] = Change(before, after)
        changed = {key: present[key] for key in found if of_characters}
        for key in self.ids.settle(changed, self._stored):
            found[key] = Change(found[key].before, cast(Part, present[key]).model_dump(mode="json"))
        return found


def _named(character: C) -> C:
    """Let the character's name carry its id into every message that it is put in."""
    character.__dict__["name"] = Named(character.name, character.id)
    return character


def _as_loaded(document: Part, dumped: Body, stored: Body | None) -> bool:
    """True if it differs from what is stored only by defaults that were filled in."""
    if stored is None:
        return isinstance(document, Singleton) and dumped == _blank(type(document))
    if any(isinstance(was, int) and dumped.get(key) != was for key, was in stored.items()):
        return False  # A whole number or a flag is read as it is stored.
    return dumped == validated(type(document), stored).model_dump(mode="json")


@cache
def _blank(document: type[Singleton]) -> Body:
    return validated(document, {}).model_dump(mode="json")
