"""`slagbord lab compare`: a check, duel, fight or tournament under other rules, or swept over a value."""

from collections.abc import Mapping
from typing import Any

import click

from slagbord import balance, catalog
from slagbord.cli.flags import ModelCommand, given_values, option_for, parse_pairs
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
from slagbord.cli.rules_in_use import given_house_rules, rules_in_use
from slagbord.core.game import Game
from slagbord.core.rules.tables import find
from slagbord.messages import msg
from slagbord.text.language import say


def _flags() -> list[click.Parameter]:
    against = msg("Set a ruling, tactic, value or rules=FILE against the present one. Repeatable.")
    sweep = msg("Try each of these: NAME for all its options, NAME=1..9, NAME=0..20:5 or NAME=a,b,c.")
    return [
        option("--against", "NAME=VALUE", against, multiple=True),
        option("--sweep", "NAME[=VALUES]", sweep),
        *shared_flags(),
    ]


def _variation(flags: Mapping[str, Any]) -> dict[str, Any]:
    return {"against": parse_pairs(flags["against"], "against"), "sweep": flags["sweep"]}


@click.group(help=say(msg("Rank what changes with a ruling, a tactic or a value.")))
def compare() -> None:
    pass


@compare.command(
    params=[*_flags(), tactic_flag(), game_flag()],
    help=say(msg("Compare a duel. A sheet's key means the first sheet's; second.KEY means the other's.")),
)
@click.argument("first")
@click.argument("second")
def duel(first: str, second: str, **flags: Any) -> None:
    present(flags, lambda options: balance.compare_duel(first, second, **_variation(flags), **options))


@compare.command(
    params=[*fight_flags(), *_flags(), tactic_flag(), game_flag(), workers_flag()],
    help=say(msg("Compare a fight. A sheet's key is changed on the first side; second.KEY on the second.")),
)
def fight(**flags: Any) -> None:
    asked = {"fights": flags["fights"], "seed": flags["seed"], **_variation(flags)}
    present(flags, lambda options: balance.compare_fight(*sides_in(flags), **asked, **options))


@compare.command(
    params=[*_flags(), grid_flag(), tactic_flag(), workers_flag()],
    help=say(msg("Compare a tournament. With your own sheets, a sheet's key is changed on all of them.")),
)
@click.argument("game")
@click.argument("sheets", nargs=-1)
def tournament(sheets: tuple[str, ...], **flags: Any) -> None:
    present(
        flags,
        lambda options: balance.compare_tournament(
            *sheets, grid=grid_in(flags), **_variation(flags), **options
        ),
    )


class _Checks(click.Group):
    """One game's rolls, each with its own flags."""

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game.id, help=say(msg("Compare a roll of {game}.", game=game.name)))
        self._game, self._rules = (
            game,
            house.rules(game.id) if (house := given_house_rules()) else rules_in_use(game),
        )

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._game.actions(self._rules))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        actions = self._game.actions(self._rules)
        heading = find(
            {key: each.heading(self._rules) for key, each in actions.items()}, cmd_name, msg("Check")
        )
        prompts = actions[heading.id].prompts(self._rules)

        def run(**flags: Any) -> None:
            values = given_values(prompts, flags)
            present(
                {**flags, "game": self._game.id},
                lambda options: balance.compare_check(heading.id, values, **_variation(flags), **options),
            )

        params = [*_flags(), *map(option_for, prompts)]
        return ModelCommand(heading.id, params=params, callback=run, help=say(heading.title))


class _Games(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(catalog.GAME_IDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return _Checks(catalog.game(cmd_name))


compare.add_command(
    _Games("check", help=say(msg("Compare any roll: check GAME ROLL, with the roll's own flags.")))
)
