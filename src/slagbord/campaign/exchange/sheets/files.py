"""Reads the sheets in TOML, CSV and workbook files, for a campaign or the lab."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path, PurePath

from slagbord.campaign.exchange.formats import csv_files, workbooks
from slagbord.campaign.exchange.formats.grid import (
    MAX_ROWS,
    MAX_TITLE_ROWS,
    Grid,
    common_key,
    too_many_rows,
)
from slagbord.campaign.exchange.sheets import MAX_SHEET_MEGABYTES, SheetFile
from slagbord.campaign.exchange.sheets.headings import Vocabulary
from slagbord.campaign.exchange.sheets.reading import Choices, Reading
from slagbord.campaign.exchange.sheets.rows import TableReader
from slagbord.campaign.exchange.sheets.tables import tables_in
from slagbord.campaign.exchange.text_files import decoded, read_bytes, too_large
from slagbord.core.model import plain_newlines
from slagbord.core.state.world import Body
from slagbord.core.toml_text import parsed_toml
from slagbord.errors import InputError, quoted
from slagbord.messages import Argument, msg

ENDINGS = (".toml", ".csv", *workbooks.ENDINGS, ".tsv", ".txt")
TOML_LISTS = ("characters", "monsters", "gear")


def read_files(
    files: Iterable[str | PathLike[str] | SheetFile],
    words: Vocabulary,
    encoding: str | None = None,
    choices: Choices | None = None,
) -> Reading:
    """Read as much as can be read. The faults are gathered in the result, and not raised."""
    reading = Reading(choices or Choices())
    for number, file in enumerate(files):
        with reading.gathering():
            _read(file if isinstance(file, SheetFile) else Path(file), str(number), words, encoding, reading)
    return reading


def _read(
    file: Path | SheetFile, key: str, words: Vocabulary, encoding: str | None, reading: Reading
) -> None:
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
    sheets, faults, rows = len(reading.sheets), len(reading.faults), len(reading.rows)
    left_out = len(reading.left_out)
    if ending in workbooks.ENDINGS or workbooks.is_workbook(content):
        _read_grids(source, key, workbooks.read(source, content), words, reading)
    elif ending == ".toml":
        for place, written in _toml(source, _text(source, content, encoding)):
            with reading.gathering():
                reading.add(place, written)
    else:
        _read_grids(source, key, [csv_files.read(source, _text(source, content, encoding))], words, reading)
    if len(reading.sheets) - sheets > MAX_ROWS:
        del reading.sheets[sheets:], reading.rows[rows:]
        raise too_many_rows(source)
    chosen = any(row.key in reading.choices.rows for row in reading.rows[rows:])
    if (len(reading.sheets), len(reading.faults)) == (sheets, faults) and not (chosen and reading.sheets):
        refusal = msg("{path} holds no sheets. Fill in a row below the header.", path=source)
        if len(reading.rows) > rows:
            refusal = msg("Every row of {path} is left out.", path=source)
        reading.faults += map(InputError, (refusal, *reading.left_out[left_out:]))
        del reading.left_out[left_out:]


def _text(source: str, content: bytes, encoding: str | None) -> str:
    if not encoding:
        return decoded(source, content)
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        refusal = msg(
            "{path} is not {encoding} text. Name another encoding, or none.", path=source, encoding=encoding
        )
    except (LookupError, ValueError):
        refusal = msg(
            "There is no encoding called “{encoding}”. Use one such as cp1252, utf-16 or mac-roman.",
            encoding=quoted(encoding),
        )
    raise InputError(refusal, "encoding")


def _read_grids(source: str, key: str, grids: list[Grid], words: Vocabulary, reading: Reading) -> None:
    """Read each table that has sheets. Beside those, a workbook may hold such things as a list of places."""
    tables = []
    for number, grid in enumerate(grids):
        if grid.hidden:
            reading.left_out.append(msg("{source} is left out: it is hidden.", source=grid.source))
        tables += [TableReader(each, words, reading) for each in tables_in(grid, f"{key}.{number}", words)]
    wanted = [each for each in tables if each.has_names]
    if not wanted:
        refusal = msg(
            "{source} has no header: none of its first {limit} rows has a column called name, namn or navn. "
            "Add one, or start from the template.",
            source=source,
            limit=MAX_TITLE_ROWS,
        )
        raise InputError(refusal)
    wanted = [each for each in wanted if not each.has_only_other_things] or wanted
    for each in tables:
        if each in wanted:
            each.read()
        else:
            each.leave_out()


def _toml(source: str, text: str) -> Iterator[tuple[Argument, Body]]:
    try:
        document = parsed_toml(plain_newlines(text))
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
