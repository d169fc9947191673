"""Character sheets in files. A format is a function from a path to its sheets, listed in `_READERS`."""

import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from slagbord.campaign.editing import AddCharacters
from slagbord.campaign.reading import naming_source, read_text
from slagbord.core.game import Game
from slagbord.core.tables import folded
from slagbord.core.world import World
from slagbord.errors import InputError, quoted
from slagbord.messages import msg

MAX_SHEET_MEGABYTES = 1


class Sheet(NamedTuple):
    """`source` says where it stands, for errors."""

    source: str
    values: dict[str, Any]


def read_sheets(path: Path) -> list[Sheet]:
    if (reader := _READERS.get(path.suffix.casefold())) is None:
        raise InputError(
            msg(
                "{path} is not a kind of sheet that can be read. Use a file that ends in {endings}.",
                path=str(path),
                endings=tuple(_READERS),
            )
        )
    return reader(path)


def adding(sheets: Iterable[Sheet], game: Game[Any], trial: World[Any, Any], replace: bool) -> AddCharacters:
    """The command that imports them. Each is tried on `trial` first, so that an error can name its file."""
    accepted = []
    for source, values in sheets:
        with naming_source(source):
            written_for = str(values.get("game", game.id))
            if folded(written_for) not in (game.id, folded(game.name)):
                refusal = msg(
                    "This sheet is for the game “{other}”. The campaign takes sheets for {game}.",
                    other=quoted(written_for),
                    game=game.id,
                )
                raise InputError(refusal, "game")
            sheet = {key: value for key, value in values.items() if key != "game"}
            character = trial.sheet.from_sheet(sheet, trial.rules)
            if not replace:
                trial.add(character)
            accepted.append(sheet)
    return AddCharacters(sheets=tuple(accepted), replace=replace)


def _toml(path: Path) -> list[Sheet]:
    text = read_text(path, MAX_SHEET_MEGABYTES)
    try:
        return [Sheet(str(path), tomllib.loads(text))]
    except (ValueError, RecursionError) as error:
        refusal = msg(
            '{path} is not TOML: {cause}. Write lines as key = value, and text in "straight quotes".',
            path=str(path),
            cause=str(error),
        )
        raise InputError(refusal) from None


_READERS: dict[str, Callable[[Path], list[Sheet]]] = {".toml": _toml}
