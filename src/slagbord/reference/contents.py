"""The rule reference and the open questions, as the command line and the pages show them."""

from typing import Any

from slagbord.campaign.commands.common import EVERYDAY
from slagbord.core.chapters import Chapter
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.ruling_effects import ranked_effects
from slagbord.lab.stakes import duel_shifts
from slagbord.messages import msg
from slagbord.reference.rulebook import rulebook
from slagbord.text.questions import gaps, question


def chapters(game: Game[Any], rules: Rules[Any]) -> list[Chapter]:
    return rulebook(game, rules, [command.heading(rules) for command in EVERYDAY.values()])


def questions(game: Game[Any], rules: Rules[Any]) -> list[Chapter]:
    """List the open questions for the game's author. Those that decide most duels come first."""
    effects = ranked_effects(game, rules, duel_shifts(game, rules))
    by_odds = [question(each) for each in effects if each.duel_shift or each.shift is not None]
    others = [question(each) for each in effects[len(by_odds) :]]
    return [
        Chapter("odds", msg("Questions that move the odds"), by_odds),
        Chapter("others", msg("Other questions"), [*others, gaps(rules.tables.notes.values())]),
    ]
