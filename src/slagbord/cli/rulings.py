"""`slagbord rulings GAME`: where the source is unclear, and what is built there."""

from typing import TYPE_CHECKING

import click

from slagbord import catalog
from slagbord.cli.flags import json_switch
from slagbord.cli.output import print_json, show
from slagbord.cli.rules_in_use import campaign_rules_option, rules_in_use, rules_option
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.text.tables import notes_view, rulings_view

if TYPE_CHECKING:
    from slagbord.core.rules.rulings import Ruling


def ruling_json(ruling: "Ruling") -> dict[str, object]:
    return {
        "id": ruling.id,
        "status": ruling.status,
        "default": ruling.default,
        "options": list(ruling.options),
        "reason": say(ruling.reason),
        "meanings": {option: say(meaning) for option, meaning in ruling.options.items()},
    }


@click.command(
    params=[rules_option(), campaign_rules_option(), json_switch()],
    help=say(msg("List a game's rulings and their options.")),
)
@click.argument("game")
@click.option("--notes", is_flag=True, help=say(msg("List the gaps that change no number instead.")))
def rulings(game: str, notes: bool, as_json: bool) -> None:
    rules = rules_in_use(catalog.game(game))
    tables = rules.tables
    if not as_json:
        show(notes_view(tables.notes.values()) if notes else rulings_view(rules))
        return
    listed = [ruling_json(ruling) | {"chosen": rules.option(ruling.id)} for ruling in tables.rulings.values()]
    gaps = [{"id": note.id, "status": note.status, "text": say(note.text)} for note in tables.notes.values()]
    print_json({"rulings": listed, "notes": gaps})
