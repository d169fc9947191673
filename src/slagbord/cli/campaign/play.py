"""The commands that take actions back, and go on with those that wait."""

from random import Random

import click

from slagbord.campaign.storage.records import Step
from slagbord.campaigns import Campaign, OpenRoll, open_campaign
from slagbord.cli.campaign_play import ask_to_the_end, print_step
from slagbord.cli.flags import json_flag
from slagbord.cli.prompts import someone_to_ask
from slagbord.dice.live import parse_given
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import msg
from slagbord.text.language import say


@click.command(help=say(msg("Take back the latest action that still stands.")))
@click.argument("file")
@click.option("--entry", type=int, metavar="N", help=say(msg("An older action, by its number in the log.")))
@json_flag
def undo(file: str, entry: int | None, as_json: bool) -> None:
    with open_campaign(file) as campaign:
        print_step(campaign, campaign.undo(entry), as_json)


@click.command(help=say(msg("Make the action that was undone last stand again, with the same dice.")))
@click.argument("file")
@json_flag
def redo(file: str, as_json: bool) -> None:
    with open_campaign(file) as campaign:
        print_step(campaign, campaign.redo(), as_json)


@click.command(
    help=say(
        msg(
            "Go on with an open roll.\n\nNUMBER may be left out while only one roll is open. With no "
            "CHOICE and no dice a terminal is asked; elsewhere the default is taken, or the dice are "
            "rolled."
        )
    )
)
@click.argument("file")
@click.argument("number", required=False)
@click.argument("choice", required=False)
@click.option("--dice", default="", metavar="FACES", help=say(msg("Faces of physical dice, as in 6,6,5.")))
@click.option("--seed", type=int, metavar="N", help=say(msg("Make the roll repeatable.")))
@click.option(
    "--auto", is_flag=True, help=say(msg("Finish the roll, with the default at every further question."))
)
@json_flag
def answer(
    file: str, number: str | None, choice: str | None, dice: str, seed: int | None, auto: bool, as_json: bool
) -> None:
    if choice is None and number is not None and not number.isdecimal():
        number, choice = None, number
    with open_campaign(file) as campaign:
        campaign.random = Random(seed)
        roll = _open_roll(campaign, number)
        interactive = someone_to_ask() and not as_json and not auto
        step: Step = roll
        with campaign.database.transaction():
            if choice is not None or dice or not interactive:
                step = campaign.answer(roll.number, choice=choice, dice=parse_given(dice), step=roll.step)
            while auto and isinstance(step, OpenRoll):
                step = campaign.answer(step.number)
        if interactive:
            ask_to_the_end(campaign, step)
        else:
            print_step(campaign, step, as_json)


@click.command(help=say(msg("Drop an open roll. Its dice stay in the log.")))
@click.argument("file")
@click.argument("number", required=False)
@json_flag
def cancel(file: str, number: str | None, as_json: bool) -> None:
    with open_campaign(file) as campaign:
        print_step(campaign, campaign.cancel(_open_roll(campaign, number).number), as_json)


def _open_roll(campaign: Campaign, number: str | None) -> OpenRoll:
    rolls = {str(roll.number): roll for roll in campaign.open_rolls()}
    if not rolls:
        raise RuleError(msg("No roll is open. An action leaves one open with --pause or --physical."))
    if number is None and len(rolls) > 1:
        raise InputError(
            msg("Several rolls are open. Give the number of one: {numbers}.", numbers=tuple(rolls))
        )
    if number is not None and number not in rolls:
        raise unknown(msg("Open roll"), number, rolls)
    return rolls[number or next(iter(rolls))]
