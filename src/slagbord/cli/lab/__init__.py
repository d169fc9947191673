"""`slagbord lab`: duels, fights, tournaments, comparisons and audits."""

from typing import Any

import click

from slagbord import balance, catalog
from slagbord.cli.flags import json_switch
from slagbord.cli.lab.comparisons import compare
from slagbord.cli.lab.shared import (
    fight_flags,
    game_flag,
    grid_flag,
    grid_in,
    option,
    present,
    shared_flags,
    sides_in,
    tactic_flag,
    workers_flag,
)
from slagbord.cli.output import print_json, show
from slagbord.lab.audit import topics_of
from slagbord.messages import msg, verbatim
from slagbord.text.language import say
from slagbord.text.tables import listing_view


class _Commands(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, cmd_name.casefold())


@click.group(
    cls=_Commands, commands=[compare], help=say(msg("Work out duels, fights and questions of balance."))
)
def lab() -> None:
    pass


@lab.command(
    params=[*shared_flags(), tactic_flag(), game_flag()],
    help=say(msg("Solve a duel exactly, between two sheets or two of a campaign's characters.")),
)
@click.argument("first")
@click.argument("second")
def duel(first: str, second: str, **flags: Any) -> None:
    present(flags, lambda options: balance.duel(first, second, **options))


@lab.command(
    params=[*fight_flags(), *shared_flags(), tactic_flag(), game_flag(), workers_flag()],
    help=say(msg("Play a fight many times, with confidence intervals.")),
)
def fight(**flags: Any) -> None:
    sample = {"fights": flags["fights"], "seed": flags["seed"]}
    present(flags, lambda options: balance.fight(*sides_in(flags), **sample, **options))


@lab.command(
    params=[
        option("--vary", "NAME=VALUES", msg("What to vary, as in a sweep: might=0..6."), required=True),
        *shared_flags(),
        tactic_flag(),
        game_flag(),
    ],
    help=say(msg("Find the value that comes nearest to an even duel.")),
)
@click.argument("first")
@click.argument("second")
def even(first: str, second: str, **flags: Any) -> None:
    present(flags, lambda options: balance.even(first, second, vary=flags["vary"], **options))


@lab.command(
    params=[
        option("--of", "TACTIC", msg("The tactic. The default is the one with most options.")),
        *shared_flags(),
        tactic_flag(),
        game_flag(),
    ],
    help=say(msg("Solve a duel for every pair of a tactic's options.")),
)
@click.argument("first")
@click.argument("second")
def matrix(first: str, second: str, **flags: Any) -> None:
    present(flags, lambda options: balance.matrix(first, second, of=flags["of"], **options))


@lab.command(
    params=[grid_flag(), *shared_flags(), tactic_flag(), workers_flag()],
    help=say(msg("Solve every duel between the game's standard builds, or between your own sheets.")),
)
@click.argument("game")
@click.argument("sheets", nargs=-1)
def tournament(sheets: tuple[str, ...], **flags: Any) -> None:
    present(flags, lambda options: balance.tournament(*sheets, grid=grid_in(flags), **options))


@lab.command(
    params=[
        option(
            "--topic",
            "TOPIC",
            msg("Only this question; see `slagbord lab topics`. Repeatable."),
            multiple=True,
        ),
        *shared_flags(),
    ],
    help=say(msg("Work out what is dominated, harmless or never pays under the rules in use.")),
)
@click.argument("game")
def audit(**flags: Any) -> None:
    topics = [name for each in flags["topic"] for name in each.split(",")]
    present(flags, lambda options: balance.audit(*topics, **options))


@lab.command(params=[json_switch()], help=say(msg("List the questions that an audit answers.")))
@click.argument("game")
def topics(game: str, as_json: bool) -> None:
    rows = [
        {"id": key, "question": say(each.question)} for key, each in topics_of(catalog.game(game)).items()
    ]
    if as_json:
        print_json({"topics": rows})
    else:
        show(listing_view({"id": msg("Topic"), "question": msg("Question")}, rows))


@lab.command(
    params=[json_switch()],
    help=say(msg("List the tactics that fighters can follow. The first option is the default.")),
)
@click.argument("game")
def tactics(game: str, as_json: bool) -> None:
    known = {each.id: each for each in catalog.game(game).arena.tactics}
    meanings = {key: {name: say(text) for name, text in each.options.items()} for key, each in known.items()}
    if as_json:
        listed = [
            {"id": key, "default": next(iter(options)), "options": list(options), "meanings": options}
            for key, options in meanings.items()
        ]
        print_json({"tactics": listed})
        return
    rows = [
        {"tactic": f"{key}={name}", "text": text} for key in meanings for name, text in meanings[key].items()
    ]
    show(
        listing_view(
            {"tactic": verbatim("--tactic"), "text": msg("Meaning (the first option is the default)")}, rows
        )
    )
