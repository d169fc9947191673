"""Reading sheets from files, for a campaign or the lab. The game makes sense of their keys and values."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path, PurePath
from typing import Any, Literal, NamedTuple

from slagbord.campaign.exchange.formats import csv_files
from slagbord.campaign.exchange.formats.grid import (
    MAX_ROWS,
    Grid,
    common_key,
    header_of,
    no_header,
    one_line_break,
    sheets_in,
    too_many_rows,
)
from slagbord.campaign.exchange.text_files import decoded, naming_source, read_bytes, too_large
from slagbord.core.state.spelling import yes_or_no
from slagbord.core.state.world import Body
from slagbord.core.toml_text import parsed_toml
from slagbord.errors import InputError, quoted
from slagbord.messages import Argument, msg

MAX_SHEET_MEGABYTES = 5
ENDINGS = (".toml", ".csv", ".xlsx", ".tsv", ".txt")
TOML_LISTS = ("characters", "monsters", "gear")
_READ_HERE = ("game", "template", "owner", "list")


class WrittenSheet(NamedTuple):
    """`source` says where it stands, for errors. A sheet with an owner is an item of gear."""

    source: Argument
    values: dict[str, Any]
    role: Literal["character", "template", "gear"] = "character"


class SheetFile(NamedTuple):
    """A file that is not on the disk, such as an upload. The ending of its name gives the format."""

    name: str
    content: bytes


def read_all(files: Iterable[str | PathLike[str] | SheetFile], encoding: str | None) -> list[WrittenSheet]:
    located = (file if isinstance(file, SheetFile) else Path(file) for file in files)
    return [sheet for file in located for sheet in read_sheets(file, encoding)]


def read_sheets(file: Path | SheetFile, encoding: str | None = None) -> list[WrittenSheet]:
    source = str(file) if isinstance(file, Path) else file.name
    if (ending := PurePath(source).suffix.casefold()) not in ENDINGS:
        refusal = msg(
            "{path} is not a kind of sheet that can be read. Use a file that ends in {endings}.",
            path=source,
            endings=ENDINGS,
        )
        raise InputError(refusal)
    content = read_bytes(file, MAX_SHEET_MEGABYTES) if isinstance(file, Path) else file.content
    if len(content) > MAX_SHEET_MEGABYTES * 10**6:
        raise too_large(source, MAX_SHEET_MEGABYTES)
    if ending == ".toml":
        found = list(_toml(source, _text(source, content, encoding)))
    elif ending == ".xlsx":
        from slagbord.campaign.exchange.formats import xlsx_files

        found = _in_grids(source, xlsx_files.read(source, content))
    else:
        found = _in_grids(source, [csv_files.read(source, _text(source, content, encoding))])
    if not found:
        raise InputError(msg("{path} holds no sheets. Fill in a row below the header.", path=source))
    if len(found) > MAX_ROWS:
        raise too_many_rows(source)
    return [_sheet(*each) for each in found]


def _text(source: str, content: bytes, encoding: str | None) -> str:
    try:
        text = decoded(content, encoding or "utf-8")
    except UnicodeError:
        text = None
    except (LookupError, ValueError):
        refusal = msg(
            "There is no encoding called “{encoding}”. Use one such as cp1252, utf-16 or mac-roman.",
            encoding=quoted(encoding),
        )
        raise InputError(refusal, "encoding") from None
    # UTF-16 can pass for another encoding, with every other character a zero.
    if text is None or "\0" in text[:4]:
        refusal = msg(
            "{path} is not {encoding} text. Save it as UTF-8 (in Excel, “CSV UTF-8”), or name its encoding: "
            "--encoding cp1252 for most files from Windows, utf-16 for Excel’s “Unicode Text”.",
            path=source,
            encoding=encoding or "UTF-8",
        )
        raise InputError(refusal, "encoding")
    return text


def _in_grids(source: str, grids: list[Grid]) -> list[tuple[Argument, Body]]:
    """A worksheet without a header holds something else, such as the group's notes."""
    headed = [(grid, header) for grid in grids if (header := header_of(grid)) is not None]
    if not headed:
        raise no_header(source)
    return [each for grid, header in headed for each in sheets_in(grid, header)]


def _toml(source: str, text: str) -> Iterator[tuple[Argument, Body]]:
    try:
        document = parsed_toml(one_line_break(text))
    except (ValueError, RecursionError) as error:
        refusal = msg(
            '{path} is not TOML: {cause}. Write lines as key = value, text in "straight quotes", '
            "and a key with national letters in quotes too.",
            path=source,
            cause=str(error),
        )
        raise InputError(refusal) from None
    lists = {key: value for key, value in document.items() if key.casefold() in TOML_LISTS}
    if not lists or "name" in map(common_key, document):
        yield source, document
        return
    shared = {key: value for key, value in document.items() if key not in lists}
    for key, entries in lists.items():
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise InputError(msg("{path}: begin each entry with the line [[{key}]].", path=source, key=key))
        usual = {"kind": "monster"} if key.casefold() == "monsters" else {}
        for number, entry in enumerate(entries, 1):
            place = msg("{source}, entry {number} of {key}", source=source, number=number, key=key)
            yield place, shared | ({} if "kind" in map(common_key, entry) else usual) | entry


def _sheet(source: Argument, written: Body) -> WrittenSheet:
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
            return WrittenSheet(source, values, "gear")
        is_template = yes_or_no(values.pop("template", False), "template")
    return WrittenSheet(source, values, "template" if is_template else "character")
