"""What a player has chosen in the builder, and what that makes of a sheet.

A wish holds only what differs from the sheet, so it still fits after play has changed other things.
"""

from collections.abc import Iterator
from hashlib import sha256
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from slagbord.campaign.adventure.pictures import PictureId
from slagbord.campaign.world import game_of
from slagbord.core.builder import Builder, Shelf
from slagbord.core.state.belongings import several
from slagbord.core.state.documents import Character, Name, Part, Singleton, Whole
from slagbord.core.state.identity import keep_ids
from slagbord.core.state.world import Body, World
from slagbord.errors import InputError, unknown
from slagbord.messages import Argument, Message, msg

MAX_PICKED = 50
_Picked = Annotated[dict[Name, Annotated[list[Name], Field(max_length=MAX_PICKED)]], Field(max_length=20)]


class Wish(Part):
    name: Name | None = None
    scores: Annotated[dict[Name, Whole], Field(max_length=200)] = {}
    gained: _Picked = {}
    """For each shelf, the ids of its wares and what the player wrote."""
    lost: _Picked = {}
    """For each shelf, the keys that `held` gives."""
    portrait: PictureId | None = None
    no_portrait: bool = False

    @property
    def mark(self) -> str:
        """Tells it from any other, so that a game master answers only the one that was read."""
        return sha256(self.model_dump_json().encode()).hexdigest()[:12]


class Proposal(Part):
    wish: Wish
    declined: bool = False
    """It is kept, so that its player is told and can rework it."""


class Proposals(Singleton):
    key = "proposals"
    of: dict[str, Proposal] = {}
    """By the character's id."""


class Portraits(Singleton):
    key = "portraits"
    of: dict[str, PictureId] = {}
    """By the character's id."""


class Alteration(NamedTuple):
    """One thing that a wish changes. What is gained has no `before`, and what is lost no `after`."""

    label: Message
    before: Argument | None
    after: Argument | None

    @property
    def text(self) -> Message:
        if self.before is None:
            return msg("+ {thing}", thing=self.after or "")
        if self.after is None:
            return msg("− {thing}", thing=self.before)
        return msg("{before} → {after}", before=self.before, after=self.after)


def portraits_in_sight(world: World[Any, Any], player: str) -> Iterator[str]:
    """Give the pictures of the player's own character, and of those who are present and not hidden."""
    for key, picture in world.get(Portraits).of.items():
        if key == player or (key in world.characters and not world.characters[key].hidden):
            yield picture


def builder_of(world: World[Any, Any]) -> Builder:
    return game_of(world).builder(world)


def blank(world: World[Any, Any], name: str) -> Character:
    made: Character = world.sheet.from_sheet({"name": name, "kind": "pc"}, world.rules)
    return made


def score_of(character: Character, path: str) -> int:
    key, _, inner = path.partition(".")
    value = getattr(character, key)
    return int(value.get(inner, 0) if inner else value)


def held(world: World[Any, Any], character: Character) -> dict[str, dict[str, Argument]]:
    """Name what a character has of each shelf's kind, by the thing's id or else by the word itself."""
    stored, shown = character.model_dump(mode="json"), character.shown(world.rules)
    return {
        key: {
            _key(thing): _name(shelf, named)
            for thing, named in zip(_as_list(stored[key]), _as_list(shown[key]), strict=False)
        }
        for key, shelf in builder_of(world).shelves.items()
    }


def granted(world: World[Any, Any], character: Character, wish: Wish) -> Character:
    """Give a copy of the character as the wish would have it."""
    game, sheet = game_of(world), character.model_dump(mode="json")
    builder = builder_of(world)
    sheet["name"] = wish.name or character.name
    for path, value in wish.scores.items():
        if (score := builder.scores.get(path)) is None:
            raise unknown(msg("Attribute"), path, builder.scores)
        if not score.lowest <= value <= score.highest:
            raise not_a_score(score.title, score.lowest, score.highest, path)
        key, _, inner = path.partition(".")
        sheet[key] = sheet[key] | {inner: value} if inner else value
    for key in wish.gained.keys() - builder.shelves.keys():
        raise unknown(msg("Key"), key, builder.shelves)
    gone = {_key(thing) for key in builder.shelves for thing in _as_list(sheet[key])}
    for key, shelf in builder.shelves.items():
        things = [thing for thing in _as_list(sheet[key]) if _key(thing) not in wish.lost.get(key, ())]
        for new in (_written(shelf, each) for each in _strongest_first(shelf, wish.gained.get(key, []))):
            things = [new] if shelf.single else [*things, new]
        gone -= set(map(_key, things))
        sheet[key] = next(iter(things), None) if shelf.single else things
    edited: Character = game.tabletop.forms.edited(world, character, sheet)
    edited.id = character.id
    keep_ids(character, edited, gone)
    return edited


def alterations(world: World[Any, Any], character: Character, wish: Wish) -> list[Alteration]:
    """List what a wish changes on the sheet as it is now."""
    builder, owned = builder_of(world), held(world, character)
    found = []
    if wish.name not in (None, character.name):
        found.append(Alteration(msg("Name"), str(character.name), wish.name))
    for path, score in builder.scores.items():
        if (now := score_of(character, path)) != wish.scores.get(path, now):
            found.append(Alteration(score.title, now, wish.scores[path]))
    for key, shelf in builder.shelves.items():
        gained = [_described(shelf, each) for each in wish.gained.get(key, ())]
        if shelf.single and gained:
            found.append(Alteration(shelf.title, next(iter(owned[key].values()), None), gained[-1]))
            continue
        found += [
            Alteration(shelf.title, owned[key][each], None)
            for each in owned[key]
            if each in wish.lost.get(key, ())
        ]
        found += [Alteration(shelf.title, None, each) for each in gained]
    if wish.portrait not in (None, world.get(Portraits).of.get(character.id)):
        found.append(Alteration(msg("Portrait"), None, msg("a new picture")))
    elif wish.no_portrait and character.id in world.get(Portraits).of:
        found.append(Alteration(msg("Portrait"), msg("the picture"), None))
    return found


def not_a_score(title: Message, lowest: int, highest: int, field: str) -> InputError:
    refusal = msg(
        "{what}: give a whole number from {lowest} to {highest}.", what=title, lowest=lowest, highest=highest
    )
    return InputError(refusal, field)


def _strongest_first(shelf: Shelf, picked: list[str]) -> list[str]:
    return sorted(picked, key=lambda each: -shelf.wares[each].strength if each in shelf.wares else 0)


def _written(shelf: Shelf, picked: str) -> Any:
    if picked in shelf.wares:
        return shelf.wares[picked].written
    if shelf.example is None:
        raise unknown(shelf.title, picked, shelf.wares, shelf.key)
    return picked


def _described(shelf: Shelf, picked: str) -> Argument:
    return shelf.wares[picked].title if picked in shelf.wares else picked


def _name(shelf: Shelf, shown: Any) -> Argument:
    if isinstance(shown, int):
        return msg("{label} {number}", label=shelf.title, number=shown)
    name = (shown.get("name") if isinstance(shown, dict) else shown) or shelf.title
    count = shown.get("count") if isinstance(shown, dict) else None
    return several(name, count) if count and count > 1 else name


def _key(thing: Any) -> str:
    return str(thing.get("id", "") if isinstance(thing, dict) else thing)


def _as_list(value: Body | list[Any] | None) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
