"""`slagbord rulings GAME`: where the source is unclear, and what is built there."""

import click

from slagbord import catalog
from slagbord.cli.flags import json_switch
from slagbord.cli.output import print_json, show
from slagbord.text.language import say
from slagbord.text.tables import notes_view, rulings_view


@click.command(params=[json_switch()])
@click.argument("game")
@click.option("--notes", is_flag=True, help="List the gaps that change no number instead.")
def rulings(game: str, notes: bool, as_json: bool) -> None:
    """List a game's rulings and their options."""
    rules = catalog.game(game).rules()
    tables = rules.tables
    if not as_json:
        show(notes_view(tables.notes.values()) if notes else rulings_view(rules))
        return
    listed = [
        {
            "id": ruling.id,
            "status": ruling.status,
            "default": ruling.default,
            "options": list(ruling.options),
            "reason": say(ruling.reason),
            "meanings": {option: say(meaning) for option, meaning in ruling.options.items()},
        }
        for ruling in tables.rulings.values()
    ]
    gaps = [{"id": note.id, "status": note.status, "text": say(note.text)} for note in tables.notes.values()]
    print_json({"rulings": listed, "notes": gaps})
