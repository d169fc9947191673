"""Sheets in files: reading them, importing them and exporting them."""

from typing import Any, Literal, NamedTuple

from slagbord.messages import Argument

MAX_SHEET_MEGABYTES = 5


class WrittenSheet(NamedTuple):
    """A sheet as its file has it. `source` says where, for errors. One with an owner is gear."""

    source: Argument
    values: dict[str, Any]
    role: Literal["character", "template", "gear"] = "character"


class SheetFile(NamedTuple):
    """A file that is not on the disk, such as an upload. The ending of its name gives the format."""

    name: str
    content: bytes
