"""The game's chapter in the rule reference."""

from slagbord.brawl.blows import BrawlTables
from slagbord.core.chapters import Article, Chapter, Point, action_anchor
from slagbord.core.rules.rulings import Rules
from slagbord.messages import msg


def chapters(rules: Rules[BrawlTables]) -> list[Chapter]:
    rule = Point(msg("Roll 2d6 + skill against 7. A hit deals the weapon's die."))
    strike = Article(action_anchor("strike"), msg("Strike"), [rule], commands=["strike"], rulings=["tie"])
    return [Chapter("fights", msg("Fights"), [strike])]
