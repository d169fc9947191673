"""Writes characters, monsters and gear as files that can be imported again, and files to fill in."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, get_args

from slagbord.campaign.exchange.formats import csv_files
from slagbord.campaign.exchange.formats.columns import rows_of
from slagbord.campaign.exchange.sheets import MAX_SHEET_MEGABYTES
from slagbord.campaign.exchange.sheets.words import worded
from slagbord.campaign.world import game_of
from slagbord.core.game import Game
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character
from slagbord.core.state.foes import own_templates
from slagbord.core.state.identity import without_ids
from slagbord.core.state.sheet_forms import Contents
from slagbord.core.state.spelling import COMMON_TERMS, LANGUAGES, word_for
from slagbord.core.state.world import Body, World
from slagbord.errors import InputError, LimitError, StorageError, unknown
from slagbord.files import file_errors, new_file, refuse_campaign
from slagbord.messages import msg, with_hint

ENDINGS = (".toml", ".csv", ".xlsx")
CONTENTS: tuple[Contents, ...] = get_args(Contents)


def exported(
    name: str,
    game: Game[Any],
    world: World[Any, Any],
    only: str,
    names: Sequence[str] = (),
    language: str = "en",
) -> bytes:
    """Make the content of a file called `name`. `names` picks some characters, templates or owners."""
    contents, forms = _contents(only), game_of(world).tabletop.forms
    everyone = [(each, False) for each in world.everyone()]
    everyone += [(each, True) for each in own_templates(world)]
    known, wanted = {folded(each.name): each.name for each, _ in everyone}, set(map(folded, names))
    for missing in (each for each in names if folded(each) not in known):
        raise unknown(msg("Character"), missing, known.values(), "name")
    sheets: list[Body] = []
    for character, is_template in sorted(everyone, key=lambda pair: (pair[1], folded(pair[0].name))):
        if wanted and folded(character.name) not in wanted:
            continue
        if contents == "gear":
            sheets += () if is_template else _gear_of(character, world)
        elif contents in ("all", _group_of(character, is_template)):
            heading = {"name": character.name, "kind": character.kind} | (
                {"template": True} if is_template else {}
            )
            sheets.append(heading | _main_numbers(character, world) | forms.written(character, world.rules))
    if not sheets:
        raise InputError(
            msg("The campaign has nothing of that kind to export. Choose something else."), "only"
        )
    return _file(name, game, contents, list(map(without_ids, sheets)), language)


def exportable(world: World[Any, Any]) -> set[Contents]:
    """The contents of which the campaign has anything."""
    forms, everyone = game_of(world).tabletop.forms, world.everyone()
    found = {_group_of(each, False) for each in everyone} | {
        _group_of(each, True) for each in own_templates(world)
    }
    if any(getattr(each, key) for each in everyone for key in forms.gear_lists):
        found.add("gear")
    return found | {"all"} if found else found


def _group_of(character: Character, is_template: bool) -> Contents:
    return "monsters" if is_template or character.kind == "monster" else "characters"


def template(name: str, game: Game[Any], only: str, language: str = "en") -> bytes:
    """Make a file with the usual columns, and an example to write over."""
    contents = "characters" if _contents(only) == "all" else _contents(only)
    return _file(name, game, contents, game.tabletop.forms.examples.get(contents, [{"name": ""}]), language)


def save(path: Path, content: bytes | Iterable[bytes], overwrite: bool) -> None:
    """Write a file. One that is written over stays whole until the new one is."""
    refuse_campaign(path)
    try:
        with new_file(path, overwrite) as draft, draft.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
    except StorageError as error:
        if not isinstance(error.__context__, FileExistsError):
            raise
        refusal = with_hint(
            msg("{path} already exists. Choose another name, or overwrite it.", path=str(path)), "--overwrite"
        )
        raise StorageError(refusal) from None


def _contents(only: str) -> Contents:
    for each in CONTENTS:
        if each == folded(only):
            return each
    raise unknown(msg("Contents"), only, CONTENTS, "only")


def _main_numbers(character: Character, world: World[Any, Any]) -> Body:
    """The numbers that the template has. People expect to see them, also at their defaults."""
    example, values = (
        game_of(world).tabletop.forms.examples.get("characters", [{}])[0],
        character.model_dump(),
    )
    return {key: values[key] for key in example if type(values.get(key)) is int}


def _gear_of(owner: Character, world: World[Any, Any]) -> Iterator[Body]:
    forms = game_of(world).tabletop.forms
    sheet = forms.written(owner, world.rules)
    for key in (key for key in forms.gear_lists if key in sheet):
        for item in sheet[key] if isinstance(sheet[key], list) else [sheet[key]]:
            yield {"owner": owner.name, "list": key, "name": ""} | (
                item if isinstance(item, dict) else {"name": item}
            )


def _file(name: str, game: Game[Any], contents: Contents, sheets: Sequence[Body], language: str) -> bytes:
    if (ending := PurePath(name).suffix.casefold()) not in ENDINGS:
        raise InputError(msg("{path}: give a name that ends in {endings}.", path=name, endings=ENDINGS))
    if language not in LANGUAGES:
        raise unknown(msg("Language"), language, LANGUAGES, "language")
    if ending == ".toml":
        content = _toml(game, "gear" if contents == "gear" else "characters", sheets)
    else:
        rows = rows_of(name, [worded(sheet, game.tabletop.forms.terms, language) for sheet in sheets])
        last = word_for("game", COMMON_TERMS, language)
        rows = [[*row, game.id if number else last] for number, row in enumerate(rows)]
        if ending == ".csv":
            content = csv_files.write(rows, decimal_comma=language != "en")
        else:
            from slagbord.campaign.exchange.formats import xlsx_files

            with file_errors(Path(name)):  # openpyxl writes temporary files.
                content = xlsx_files.write(rows)
    if len(content) > MAX_SHEET_MEGABYTES * 10**6:
        refusal = msg(
            "{path} would be larger than the {limit} MB that can be imported. Export fewer at a time.",
            path=name,
            limit=MAX_SHEET_MEGABYTES,
        )
        raise LimitError(refusal)
    return content


def _toml(game: Game[Any], key: str, sheets: Sequence[Body]) -> bytes:
    import tomli_w

    body = sheets[0] if len(sheets) == 1 and key != "gear" else {key: list(sheets)}
    return tomli_w.dumps({"game": game.id, **body}, indent=2).encode("utf-8", "replace")
