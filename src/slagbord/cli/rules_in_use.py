"""Which rules a command runs under: the printed ones, those of --rules, or a campaign's.

House rules add commands and flags, so both files are picked out of the words before any command is made.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import click

from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import say

if TYPE_CHECKING:
    from slagbord.campaigns import Campaign
    from slagbord.core.game import Game
    from slagbord.core.rules.rulings import Rules
    from slagbord.house_rules import HouseRules

_WORDS, _HOUSE, _RULES = "slagbord.words", "slagbord.house", "slagbord.rules"


def note_words(ctx: click.Context, words: Sequence[str]) -> None:
    ctx.meta[_WORDS] = tuple(words)


def rules_option() -> click.Option:
    label = msg("Use the house rules in this TOML file.")
    return click.Option(["--rules"], metavar="FILE", expose_value=False, help=say(label))


def campaign_rules_option() -> click.Option:
    label = msg("Use the house rules and rulings of this campaign.")
    return click.Option(["--campaign"], metavar="FILE", expose_value=False, help=say(label))


def given_house_rules() -> "HouseRules | None":
    meta, paths = click.get_current_context().meta, _values_of("--rules")
    if len(set(paths)) > 1:
        raise InputError(msg("--rules takes one file. Put all the house rules in it."))
    if paths and _HOUSE not in meta:
        from slagbord.house_rules import HouseRules

        meta[_HOUSE] = HouseRules.read(paths[0])
    found: HouseRules | None = meta.get(_HOUSE)
    return found


def rules_in_use(game: "Game[Any]") -> "Rules[Any]":
    meta, key = click.get_current_context().meta, f"{_RULES}.{game.id}"
    if key not in meta:
        meta[key] = _found(game)
    found: Rules[Any] = meta[key].fresh()
    return found


def _found(game: "Game[Any]") -> "Rules[Any]":
    house, campaigns = given_house_rules(), _values_of("--campaign")
    if not campaigns:
        return house.rules(game.id) if house else game.rules()
    if house:
        refusal = msg(
            "A campaign keeps its own house rules. Leave out --rules, and store them with: {command}",
            command="slagbord campaign house-rules CAMPAIGN FILE",
        )
        raise InputError(refusal)
    from slagbord.campaigns import open_campaign

    with open_campaign(campaigns[-1]) as campaign:
        refuse_other_game(campaign, game)
        return campaign.rules()


def refuse_other_game(campaign: "Campaign", game: "Game[Any]") -> None:
    if campaign.game.id != game.id:
        raise InputError(
            msg(
                "{path} is a campaign of {game}. Use another file, or the commands under “slagbord {id}”.",
                path=str(campaign.path),
                game=campaign.game.name,
                id=campaign.game.id,
            )
        )


def _values_of(flag: str) -> list[str]:
    words = click.get_current_context().meta.get(_WORDS, ())
    joined = [word.partition("=")[2] for word in words if word.startswith(f"{flag}=")]
    return joined + [value for word, value in pairwise(words) if word == flag]
