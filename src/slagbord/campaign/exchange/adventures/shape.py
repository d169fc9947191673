"""The format of an adventure file, as docs/adventures.md gives it. Files in it must open for good.

It is written apart from the campaign's documents, so that those can change while it does not.
"""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue

from slagbord.campaign.adventure.encounters import MAX_ENCOUNTERS, MAX_GROUPS
from slagbord.campaign.adventure.loot import MAX_CHESTS, MAX_GOODS
from slagbord.campaign.adventure.pages import MAX_PAGES, MAX_PICTURES_ON_A_PAGE
from slagbord.core.combat.positions import MAX_PLACES
from slagbord.core.model import Model, plain_newlines
from slagbord.core.rules.house.overlay import MAX_CHARACTERS
from slagbord.core.state.documents import MAX_NOTES, Name
from slagbord.core.state.foes import MAX_TEMPLATES

MARK = "slagbord adventure"
FORMAT = 1
ENDING = ".adventure.json"
MAX_MEGABYTES = 100
MAX_VALUES = 2_000_000
MAX_PICTURES = 500
MAX_ALL_MEGAPIXELS = 1_000
MAX_THINGS = 20_000


def _joined(text: object) -> object:
    """Accept a text as a list of its lines, which is easier to read in a file."""
    if isinstance(text, list) and all(isinstance(line, str) for line in text):
        text = "\n".join(text)
    return plain_newlines(text)


_Text = Annotated[str, Field(max_length=MAX_NOTES), BeforeValidator(_joined)]
_Sheets = Annotated[list[dict[str, JsonValue]], Field(max_length=MAX_TEMPLATES)]


class Version(Model):
    format: Annotated[int, Field(ge=1, strict=True)]


class PageInFile(Model):
    title: Name
    text: _Text = ""
    pictures: Annotated[list[Name], Field(max_length=MAX_PICTURES_ON_A_PAGE)] = []


class LootInFile(Model):
    coins: int = 0
    items: Annotated[list[JsonValue], Field(max_length=MAX_GOODS)] = []


class ChestInFile(LootInFile):
    name: Name


class GroupInFile(Model):
    template: Name
    count: int = 1
    at: float | None = None
    hidden: bool = False


class PlaceInFile(Model):
    name: Name
    at: float


class EncounterInFile(Model):
    name: Name
    foes: Annotated[list[GroupInFile], Field(max_length=MAX_GROUPS)] = []
    places: Annotated[list[PlaceInFile], Field(max_length=MAX_PLACES)] = []
    scene: Annotated[dict[Name, Any], Field(max_length=20)] = {}
    first: Literal["party", "foes"] | None = None
    surprised: Literal["party", "foes"] | None = None
    notes: _Text = ""
    loot: LootInFile = Field(default_factory=LootInFile)


class AdventureFile(Version):
    type: str
    game: Name
    name: Name
    pages: Annotated[list[PageInFile], Field(max_length=MAX_PAGES)] = []
    templates: _Sheets = []
    definitions: Annotated[dict[Name, _Sheets], Field(max_length=20)] = {}
    encounters: Annotated[list[EncounterInFile], Field(max_length=MAX_ENCOUNTERS)] = []
    chests: Annotated[list[ChestInFile], Field(max_length=MAX_CHESTS)] = []
    house_rules: Annotated[str, Field(max_length=MAX_CHARACTERS), BeforeValidator(_joined)] = ""
    pictures: Annotated[dict[Name, str], Field(max_length=MAX_PICTURES)] = {}
