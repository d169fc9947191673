"""Brawl: 2d6 + skill against 7, and a hit deals the weapon's die."""

from typing import Annotated, ClassVar

from pydantic import Field

from slagbord.brawl.blows import BrawlTables, default_rules, plan_blow, roll_blow
from slagbord.brawl.narration import Hit, Missed
from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.dice.enumerating import exact
from slagbord.messages import Message, msg


class Strike(Action[BrawlTables, int]):
    id: ClassVar[str] = "strike"
    title: ClassVar[Message] = msg("Strike")

    weapon: Annotated[str, Ask(msg("Weapon"), table="weapons")] = "fist"
    skill: Annotated[int, Ask(msg("Skill")), Field(ge=0, le=5)] = 0

    @classmethod
    def default_rules(cls) -> Rules[BrawlTables]:
        return default_rules()

    def resolve(self, rules: Rules[BrawlTables], run: Run) -> int:
        damage = run.data["damage"] = roll_blow(run.dice, plan_blow(rules, self.weapon, self.skill))
        run.emit(Hit(damage) if damage else Missed())
        return damage

    def compute_odds(self, rules: Rules[BrawlTables]) -> tuple[list[Line], list[Measure]]:
        damage = exact(roll_blow, plan_blow(rules, self.weapon, self.skill))
        return [], [Measure(("damage",), msg("Damage"), damage)]


GAME = Game(id="brawl", name="Brawl", rules=default_rules, actions=lambda rules: {Strike.id: Strike})
