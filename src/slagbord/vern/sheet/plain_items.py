"""Anything that is neither a weapon nor an armour. The rules say nothing of it, so it has no values."""

from collections.abc import Mapping
from typing import Annotated, Self

from slagbord.core.model import validated
from slagbord.core.state.belongings import MAX_COUNT, several, split_count
from slagbord.core.state.documents import Between, Name, Thing
from slagbord.core.state.spelling import Keys
from slagbord.messages import Message
from slagbord.vern.sheet.terms import PLAIN_ITEM_TERMS


class PlainItem(Thing):
    name: Name
    count: Annotated[int, Between(1, MAX_COUNT)] = 1

    @classmethod
    def read(cls, written: object, place: str = "") -> Self:
        """Read a text such as “3 fakler”, or a table of values."""
        if isinstance(written, Mapping):
            return validated(cls, _KEYS.read(written, place))
        name, count = split_count(str(written))
        return validated(cls, {"name": name, "count": 1 if count is None else count})

    @property
    def title(self) -> Message:
        return several(self.name, self.count)


_KEYS = Keys(PlainItem, PLAIN_ITEM_TERMS)
