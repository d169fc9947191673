"""`slagbord reference GAME`: the rules in use, and the questions that they leave open."""

import click

from slagbord import catalog
from slagbord.cli.flags import json_switch
from slagbord.cli.output import print_json, show, show_line
from slagbord.cli.rules_in_use import campaign_rules_option, rules_in_use, rules_option
from slagbord.messages import msg
from slagbord.reference.contents import chapters, questions
from slagbord.reference.search import search
from slagbord.text.language import say
from slagbord.text.reference import entry_json, entry_view


@click.command(
    params=[rules_option(), campaign_rules_option(), json_switch()],
    help=say(msg("Show a game's rules, or those that have all the WORDS.")),
)
@click.argument("game")
@click.argument("words", nargs=-1)
@click.option("--questions", "open_ones", is_flag=True, help=say(msg("Show the open questions instead.")))
def reference(game: str, words: tuple[str, ...], open_ones: bool, as_json: bool) -> None:
    chosen, query = catalog.game(game), " ".join(words)
    written = (questions if open_ones else chapters)(chosen, rules_in_use(chosen))
    entries = search(written, query, say)
    if as_json:
        print_json({"game": chosen.id, "entries": list(map(entry_json, entries))})
    elif entries:
        show(*map(entry_view, entries))
    else:
        show_line(msg("Nothing has all those words. Try fewer, or a part of one."))
