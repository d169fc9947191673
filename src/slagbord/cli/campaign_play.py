"""Playing an action in a campaign, and seeing it through its questions."""

import shlex
from pathlib import Path
from random import Random
from typing import Any

import click

from slagbord.campaign.adventure.pictures import MAX_PICTURE_MEGABYTES, Picture, saved_anew
from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.exchange.text_files import read_bytes
from slagbord.campaign.seats.pictures import keep_picture
from slagbord.campaign.storage.records import Step
from slagbord.campaigns import Campaign, FreeRoll, OpenRoll, open_campaign
from slagbord.cli.flags import (
    ModelCommand,
    flag_name,
    given_values,
    naming_flags,
    option_for,
    parse_pairs,
    switch,
)
from slagbord.cli.output import print_json, show, show_line
from slagbord.cli.prompts import ask, someone_to_ask
from slagbord.cli.rolls import print_odds, roll_standalone, shared_options, wants_odds
from slagbord.cli.rules_in_use import refuse_other_game, rules_in_use
from slagbord.core.actions.inputs import Prompt
from slagbord.core.actions.questions import Decision
from slagbord.core.game import Game
from slagbord.core.rules.tables import Row
from slagbord.core.state.commands import Command
from slagbord.dice.live import Given, parse_given
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.text.campaigns import waiting_view
from slagbord.text.language import say
from slagbord.text.reports import report_view


def campaign_command(game: Game[Any], heading: Row) -> click.Command:
    """Build the command that plays an action in a campaign.

    Where an action has the same id, this is its command too.
    """
    rules = rules_in_use(game)
    model, action = commands_of(game, rules)[heading.id], game.actions(rules).get(heading.id)
    prompts = model.prompts(rules)

    def run(**flags: Any) -> None:
        values = given_values(prompts, flags)
        if flags["campaign"] is not None:
            with naming_flags(flags):
                pictures = _pictures_in(values, prompts)
                _play(game, model(**values), flags, pictures)
        elif action is None:
            raise _needs_campaign(heading.id)
        else:
            for field in (*values, *(["pause"] if flags["pause"] else [])):
                if field not in action.model_fields:
                    raise _needs_campaign(flag_name(field))
            roll_standalone(action, rules, flags)

    params: list[click.Parameter] = [
        click.Option(["--campaign"], metavar="FILE", help=say(msg("The campaign to play it in."))),
        # What every command has comes after what is particular to this one.
        *map(option_for, sorted(prompts, key=lambda prompt: prompt.name in Command.model_fields)),
        switch("--pause", msg("Leave each choice open, to be answered later.")),
        *shared_options(),
    ]
    return ModelCommand(heading.id, params=params, callback=run, help=say(heading.title))


def roll_into_log(
    path: str, expression: str, actor: str | None, dice: list[Given], seed: int | None, as_json: bool
) -> None:
    with open_campaign(path) as campaign:
        step = campaign.do(FreeRoll(expression=expression, actor=actor), dice=dice, seed=seed)
        print_step(campaign, step, as_json)


def ask_to_the_end(campaign: Campaign, step: Step) -> None:
    shown = 0
    while isinstance(step, OpenRoll):
        show(report_view(step.report, skip=shown, finished=False))
        shown = len(step.report.lines)
        try:
            choice, dice = ask(step.question)
        except click.Abort:
            click.echo("\n" + say(how_to_go_on(campaign.path, step)), err=True)
            raise
        step = campaign.answer(step.number, choice=choice, dice=dice, step=step.step)
    show(report_view(step.report, skip=shown))


def print_step(campaign: Campaign, step: Step, as_json: bool) -> None:
    if as_json:
        print_json(step.to_json(say))
    elif isinstance(step, OpenRoll):
        show(report_view(step.report, finished=False), waiting_view(step.question))
        show_line(how_to_go_on(campaign.path, step))
    else:
        show(report_view(step.report))


def how_to_go_on(path: Path, roll: OpenRoll) -> Message:
    answer = ["CHOICE"] if isinstance(roll.question, Decision) else ["--dice", "FACES"]
    line = shlex.join(["slagbord", "campaign", "answer", str(path), str(roll.number), *answer])
    return msg("Roll {number} is open. Go on with: {command}", number=roll.number, command=line)


def _pictures_in(values: dict[str, Any], prompts: list[Prompt]) -> list[Picture]:
    """Read the files that were named as pictures, and put their ids in their place."""

    def read(name: str) -> str:
        pictures.append(saved_anew(read_bytes(Path(name), MAX_PICTURE_MEGABYTES)))
        return pictures[-1].id

    pictures: list[Picture] = []
    for prompt in (each for each in prompts if each.ask.picture and each.name in values):
        named = values[prompt.name]
        values[prompt.name] = tuple(map(read, named)) if prompt.many else read(named)
    return pictures


def _play(
    game: Game[Any], command: Command[Any, Any], flags: dict[str, Any], pictures: list[Picture]
) -> None:
    if flags["pause"] and flags["auto"]:
        raise InputError(msg("--pause leaves choices open and --auto takes their defaults. Choose one."))
    rulings, as_json = parse_pairs(flags["ruling"], "ruling"), flags["as_json"]
    with open_campaign(flags["campaign"]) as campaign:
        refuse_other_game(campaign, game)
        if wants_odds(flags):
            print_odds(campaign.odds(command, rulings=rulings), as_json)
            return
        interactive = someone_to_ask() and not as_json and not flags["pause"]
        # One stream for all the steps, as without a campaign.
        campaign.random = Random(flags["seed"])
        with campaign.database.transaction():
            for picture in pictures:
                keep_picture(campaign, picture)
            step = campaign.do(
                command,
                dice=parse_given(flags["dice"] or ""),
                ask=flags["pause"] or (interactive and not flags["auto"]),
                physical=flags["physical"],
                rulings=rulings,
            )
        if interactive:
            ask_to_the_end(campaign, step)
        else:
            print_step(campaign, step, as_json)


def _needs_campaign(word: str) -> InputError:
    return InputError(msg("{flag} works only in a campaign. Add --campaign FILE.", flag=word))
