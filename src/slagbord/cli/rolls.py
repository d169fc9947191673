"""The command that rolls one action, or prints its odds."""

from random import Random
from typing import Any

import click

from slagbord.cli.flags import (
    ModelCommand,
    given_values,
    json_switch,
    naming_flags,
    option_for,
    parse_pairs,
    ruling_option,
    switch,
)
from slagbord.cli.output import print_json, show
from slagbord.cli.prompts import ask, someone_to_ask
from slagbord.cli.rules_in_use import rules_in_use, rules_option
from slagbord.core.actions.action import Action
from slagbord.core.actions.odds import Odds
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Pending
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row
from slagbord.dice.live import parse_given
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.text.reports import odds_view, report_view


def roll_command(game: Game[Any], heading: Row) -> click.Command:
    rules = rules_in_use(game)
    model = game.actions(rules)[heading.id]

    def run(**flags: Any) -> None:
        roll_standalone(model, rules, flags)

    params: list[click.Parameter] = [*map(option_for, model.prompts(rules)), *shared_options()]
    return ModelCommand(heading.id, params=params, callback=run, help=say(heading.title))


def roll_standalone(model: type[Action[Any, Any]], rules: Rules[Any], flags: dict[str, Any]) -> None:
    with naming_flags(flags):
        in_use = rules.with_rulings(parse_pairs(flags["ruling"], "ruling"))
        action = model(**given_values(model.prompts(rules), flags))
        if wants_odds(flags):
            print_odds(action.odds(rules=in_use), flags["as_json"])
        else:
            _roll(action, in_use, flags)


def shared_options() -> list[click.Option]:
    dice_help = msg("Physical dice, in the order rolled: 6,6,5. =12 gives a pool's total.")
    return [
        switch("--odds", msg("Give exact odds instead of a roll.")),
        click.Option(["--dice"], metavar="FACES", help=say(dice_help)),
        switch("--physical", msg("Ask for each die instead of rolling it.")),
        click.Option(["--seed"], type=int, metavar="N", help=say(msg("Make the roll repeatable."))),
        switch("--auto", msg("Take the default at every choice instead of asking.")),
        ruling_option(),
        rules_option(),
        json_switch(),
    ]


def wants_odds(flags: dict[str, Any]) -> bool:
    if flags["odds"] and flags["dice"]:
        raise InputError(msg("Odds cover every way the dice can fall. Leave out --dice or --odds."))
    return bool(flags["odds"])


def print_odds(odds: Odds, as_json: bool) -> None:
    if as_json:
        print_json(odds.to_json(say))
    else:
        show(odds_view(odds))


def _roll(action: Action[Any, Any], rules: Rules[Any], flags: dict[str, Any]) -> None:
    interactive = someone_to_ask() and not flags["as_json"]
    if flags["physical"] and not interactive:
        raise InputError(msg("There is nobody to ask for dice. Give them with --dice."), "physical")
    progress = Progress(
        given=tuple(parse_given(flags["dice"] or "")),
        ask=interactive and not flags["auto"],
        physical=flags["physical"],
    )
    random, shown = Random(flags["seed"]), 0
    while isinstance(step := action.attempt(progress, random, rules), Pending):
        show(report_view(step.report, skip=shown, finished=False))
        shown = len(step.report.lines)
        choice, dice = ask(step.question)
        progress = step.progress.with_dice(dice) if choice is None else step.progress.answered(choice)
    if flags["as_json"]:
        print_json(step.to_json(say))
    else:
        show(report_view(step.report, skip=shown))
