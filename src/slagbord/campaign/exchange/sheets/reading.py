"""What has come of reading some files: their sheets, what was left out, and every fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from slagbord.campaign.exchange.formats.grid import common_key
from slagbord.campaign.exchange.sheets import WrittenSheet
from slagbord.campaign.exchange.text_files import naming_source
from slagbord.core.model import Model
from slagbord.core.state.spelling import yes_or_no
from slagbord.core.state.world import Body
from slagbord.errors import InputError, SlagbordError
from slagbord.messages import Argument, Message, msg

MAX_FAULTS = 50
LISTED_UNDER = "#listed-under"
"""An item's key for the heading that its name stood under. No column that begins with # is read."""
_READ_HERE = ("game", "template", "owner", "list")


class Choices(Model):
    """What someone who has seen a preview says of its rows and columns, by their keys."""

    rows: dict[str, bool] = {}
    """Whether the row is to be read."""
    columns: dict[str, str] = {}
    """The key of a sheet that the column holds, or an empty text to leave it out."""


class SeenRow(NamedTuple):
    key: str
    place: Message
    text: str
    taken: bool


class SeenColumn(NamedTuple):
    key: str
    source: Argument
    heading: Argument
    example: str
    meaning: str
    """Empty if it is not read."""


@dataclass
class Reading:
    choices: Choices
    sheets: list[WrittenSheet] = field(default_factory=list)
    left_out: list[Message] = field(default_factory=list)
    faults: list[SlagbordError] = field(default_factory=list)
    rows: list[SeenRow] = field(default_factory=list)
    columns: list[SeenColumn] = field(default_factory=list)

    def add(self, source: Argument, written: Body) -> None:
        """Take a sheet, as a character, a template or an item."""
        values: Body = {}
        with naming_source(source):
            for word, value in written.items():
                if (key := common_key(word)) not in _READ_HERE:
                    values[word] = value
                elif key in values:
                    raise InputError(msg("The sheet gives {key} twice. Remove one.", key=str(key)))
                elif value != "":
                    values[str(key)] = value
            if values.keys() & {"owner", "list"}:
                self.sheets.append(WrittenSheet(source, values, "gear"))
            elif yes_or_no(values.pop("template", False), "template"):
                self.sheets.append(WrittenSheet(source, values, "template"))
            else:
                self.sheets.append(WrittenSheet(source, values))

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Note an error in the block as a fault, and go on after the block."""
        try:
            yield
        except SlagbordError as error:
            self.faults.append(error)

    @property
    def told_left_out(self) -> tuple[Message, ...]:
        more = len(self.left_out) - MAX_FAULTS
        rest = [msg("More that are left out: {count}.", count=more)] if more > 0 else []
        return (*self.left_out[:MAX_FAULTS], *rest)

    @property
    def has_too_many_faults(self) -> bool:
        return len(self.faults) > MAX_FAULTS

    def raise_faults(self) -> None:
        """Raise one error, of the first one's class, with a line for each fault."""
        if not self.faults:
            return
        lines = [each.message for each in self.faults[:MAX_FAULTS]]
        if self.has_too_many_faults:
            lines.append(msg("There are more faults. Mend these first."))
        args = tuple((f"_{index}", line) for index, line in enumerate(lines))
        told = Message("\n".join(f"{{{name}}}" for name, _ in args), args)
        raise type(self.faults[0])(told, self.faults[0].field)
