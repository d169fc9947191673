"""`slagbord reference GAME`: the rules in use, their open questions and changes, and the players' book."""

from contextlib import suppress
from pathlib import Path

import click

from slagbord import catalog
from slagbord.cli.flags import json_switch
from slagbord.cli.output import print_json, show, show_line
from slagbord.cli.rules_in_use import campaign_rules_option, rules_in_use, rules_option
from slagbord.errors import InputError
from slagbord.files import write_whole
from slagbord.messages import msg
from slagbord.reference.book import book
from slagbord.reference.changes import changes
from slagbord.reference.contents import chapters, questions
from slagbord.reference.search import search
from slagbord.text.book import MARK, book_html
from slagbord.text.changes import change_json, changes_view
from slagbord.text.language import say
from slagbord.text.reference import entry_json, entry_view


@click.command(
    params=[rules_option(), campaign_rules_option(), json_switch()],
    help=say(msg("Show a game's rules, or those that have all the WORDS.")),
)
@click.argument("game")
@click.argument("words", nargs=-1)
@click.option("--questions", "open_ones", is_flag=True, help=say(msg("Show the open questions instead.")))
@click.option(
    "--changes", "changed", is_flag=True, help=say(msg("List what differs from the printed rules."))
)
@click.option(
    "--book", "file", metavar="FILE", help=say(msg("Write a rule book for players, as one HTML file."))
)
@click.option("--overwrite", is_flag=True, help=say(msg("Write over the file if it exists.")))
def reference(
    game: str,
    words: tuple[str, ...],
    open_ones: bool,
    changed: bool,
    file: str | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    if sum((bool(words) or open_ones, changed, file is not None)) > 1:
        raise InputError(msg("--book and --changes each cover all the rules. Give one of them alone."))
    chosen = catalog.game(game)
    rules = rules_in_use(chosen)
    data: dict[str, object]
    if file is not None:
        path = Path(file)
        write_whole({path: book_html(book(chosen, rules)).encode()}, overwrite or _is_a_book(path))
        data, views = {"book": file}, []
        line = msg("The rule book is in {path}. Open it in a browser to read or print it.", path=file)
    elif changed:
        found = changes(chosen, rules)
        data, views = {"changes": list(map(change_json, found))}, list(changes_view(found))
        line = msg("Nothing differs from the printed rules.")
    else:
        entries = search((questions if open_ones else chapters)(chosen, rules), " ".join(words), say)
        data, views = {"entries": list(map(entry_json, entries))}, list(map(entry_view, entries))
        line = msg("Nothing has all those words. Try fewer, or a part of one.")
    if as_json:
        print_json({"game": chosen.id, **data})
    elif views:
        show(*views)
    else:
        show_line(line)


def _is_a_book(path: Path) -> bool:
    """Tell whether a file is an earlier book, which a new one may replace unasked."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return MARK in file.read(400)
    return False
