"""`slagbord lab`: duels, fights, tournaments, comparisons and audits."""

from typing import Any

import click

from slagbord import balance, catalog
from slagbord.cli.flags import json_switch
from slagbord.cli.lab.comparisons import compare
from slagbord.cli.lab.shared import (
    game_flag,
    grid_flag,
    grid_in,
    option,
    present,
    shared_flags,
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
    params=[
        option(
            "--side",
            "A,B,…",
            msg("One side's sheets, or names in the campaign. Give it for each side."),
            multiple=True,
        ),
        option(
            "--fights",
            "N",
            msg("How many fights to play."),
            type=int,
            default=balance.DEFAULT_FIGHTS,
            show_default=True,
        ),
        option("--seed", "N", msg("Make the run repeatable."), type=int),
        *shared_flags(),
        tactic_flag(),
        game_flag(),
        workers_flag(),
    ],
    help=say(msg("Play a fight many times, with confidence intervals.")),
)
def fight(**flags: Any) -> None:
    sides = [[who.strip() for who in side.split(",") if who.strip()] for side in flags["side"]]
    present(
        flags, lambda options: balance.fight(*sides, fights=flags["fights"], seed=flags["seed"], **options)
    )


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
