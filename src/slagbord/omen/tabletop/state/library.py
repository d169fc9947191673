"""The templates that a group has defined, to be used again."""

from typing import Annotated

from pydantic import Field

from slagbord.core.state.foes import MAX_TEMPLATES, Shelf
from slagbord.omen.sheet.character import OmenCharacter


class Library(Shelf):
    monsters: Annotated[list[OmenCharacter], Field(max_length=MAX_TEMPLATES)] = []
