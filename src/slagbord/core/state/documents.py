"""The state of a campaign is a set of small JSON documents. They store facts; the rest is derived."""

import unicodedata
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter
from pydantic_core import core_schema

from slagbord.core.model import plain_number
from slagbord.core.rules.rulings import Rules
from slagbord.messages import Argument, Message, msg

MAX_HEALTH = 10_000
MAX_COINS = 10**9
MAX_EXPERIENCE = 10**6
MAX_NOTES = 20_000
MAX_NAME = 80


@lru_cache(maxsize=4096)
def _one_line(text: str) -> str:
    if not (tidy := " ".join(unicodedata.normalize("NFC", text).split())):
        raise ValueError(msg("It cannot be empty."))
    return tidy


def _lower(word: object) -> object:
    return word.strip().casefold() if isinstance(word, str) else word


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_one_line)]
Notes = Annotated[str, Field(max_length=MAX_NOTES)]
Whole = Annotated[int, BeforeValidator(plain_number)]
Number = Annotated[float, BeforeValidator(plain_number)]


@dataclass(frozen=True)
class Between:
    """Makes an `int` a `Whole` with bounds, and has pydantic-core check them instead of two Python calls."""

    ge: int
    le: int

    def __get_pydantic_core_schema__(self, *_: object) -> core_schema.CoreSchema:
        bounded = core_schema.int_schema(ge=self.ge, le=self.le)
        return core_schema.no_info_before_validator_function(self._read, bounded)

    def _read(self, value: object) -> object:
        return self._typed.validate_python(value) if isinstance(value, str) else value

    @cached_property
    def _typed(self) -> TypeAdapter[int]:
        """Reads a text, with the bounds outermost so that a refusal quotes it as it was typed."""
        return TypeAdapter(Annotated[Whole, Field(ge=self.ge, le=self.le)])


class Fact(NamedTuple):
    """One labelled piece of state, worded for people."""

    label: Message
    value: Argument


class Part(BaseModel):
    """A document, or a piece of one. Actions change it in place, and it is validated again when saved.

    It is validated by shape alone, never against the tables: a campaign opens whatever the rules now say.
    """

    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False)


class Thing(Part):
    """A part that keeps its identity when it is renamed, moved in a list or handed over.

    The world gives it an id when it is saved. No id is used twice, so a copy gets another.
    """

    id: str = ""


class Singleton(Part):
    """A document of which a campaign has one. Until it is first changed, it is its defaults."""

    key: ClassVar[str]
    secret: ClassVar[bool] = False
    """No player's view or refusal depends on it, so a blind roll may change it at once."""

    def as_seen(self) -> Self:
        """Give it as the players know it, for the odds that they are shown."""
        return self


class Record(Part):
    """A document of which a campaign has many, such as a page. It is left unread until it is asked for."""

    folder: ClassVar[str]
    """Its key is this, a slash and its id."""
    id_is_seen: ClassVar[bool] = False
    """Players get its id, so that must not follow from its name, which a secret one may have had first."""
    id: str = ""

    @classmethod
    def key_of(cls, identity: str) -> str:
        return f"{cls.folder}/{identity}"


class Settings(Singleton):
    key = "settings"
    name: Name = "Campaign"
    rulings: dict[str, str] = {}
    ruling_defaults: dict[str, str] = {}
    """The defaults when the rulings were stored, so that a default that changes can be offered."""
    house_rules: str = ""
    """TOML, as the group wrote it."""
    standing_difficulty: str | None = None
    """The difficulty of a check that is given none."""
    players_set_difficulty: bool = False
    players_edit: bool = False
    """What players change on their sheets counts at once, and is no proposal."""


class ConditionTerm(Part):
    """One time that a condition was given, with what is left of it."""

    name: Name
    rounds: Annotated[int, Between(0, 1000)] | None = None
    minutes: Annotated[int, Between(0, 1000 * 60)] | None = None
    scene: bool = False
    secret: bool = False


class Character(Part):
    """A sheet and its present state. The keys of a sheet file are these fields."""

    id: str = ""
    name: Name
    kind: Annotated[Literal["pc", "npc", "monster"], BeforeValidator(_lower)] = "pc"
    hidden: bool = False
    """The players do not know that it exists."""
    absent: bool = False
    """It is out of play for now: in no fight or list, and left unread."""
    coins: Annotated[int, Between(0, MAX_COINS)] = 0
    experience_points: Annotated[int, Between(0, MAX_EXPERIENCE)] = 0
    conditions: Annotated[list[Name], Field(max_length=50)] = []
    condition_terms: Annotated[list[ConditionTerm], Field(max_length=200)] = []
    """For the conditions that end, stack or are secret."""
    notes: Notes = ""
    secret_notes: Notes = ""
    open_numbers: bool = False
    """The players may know its numbers, and get exact odds against it."""

    @property
    def is_pc(self) -> bool:
        return self.kind == "pc"

    @property
    def is_friendly(self) -> bool:
        """Tell whether it is on the players' side."""
        return self.is_pc

    @property
    def shows_numbers(self) -> bool:
        return self.is_pc or (self.open_numbers and not self.hidden)

    def terms_of(self, condition: str) -> list[ConditionTerm]:
        return [each for each in self.condition_terms if each.name == condition]

    @property
    def open_conditions(self) -> list[str]:
        """The conditions that the players know of."""
        return [
            name
            for name in self.conditions
            if not (terms := self.terms_of(name)) or not all(each.secret for each in terms)
        ]

    def without_secret_conditions(self) -> Self:
        """Copy it as its own player knows it."""
        if not any(each.secret for each in self.condition_terms):
            return self
        terms = [each for each in self.condition_terms if not each.secret]
        return self.model_copy(update={"conditions": self.open_conditions, "condition_terms": terms})

    def as_seen(self, rules: Rules[Any]) -> Self:
        """Make an ordinary character with what anyone can see of this one, for the odds that players get."""
        ordinary = self.from_sheet({"name": self.name, "kind": self.kind}, rules)
        known = self.without_secret_conditions()
        seen = {"id": self.id, "conditions": known.conditions, "condition_terms": known.condition_terms}
        return ordinary.model_copy(update=seen)

    @classmethod
    @abstractmethod
    def from_sheet(cls, sheet: Mapping[str, Any], rules: Rules[Any]) -> Self:
        """Read a sheet as a user wrote it: short forms, game terms, defaults. It also reads its own dump."""

    @abstractmethod
    def shown(self, rules: Rules[Any]) -> dict[str, Any]:
        """As JSON, with what is derived from it."""

    @abstractmethod
    def facts(self, rules: Rules[Any]) -> list[Fact]:
        """The same for people, most pressing first. The fields of this base class are left to the caller."""

    def warnings(self, rules: Rules[Any]) -> list[Message]:
        """What the rules in use no longer allow."""
        return []
