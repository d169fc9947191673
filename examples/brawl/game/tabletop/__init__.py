"""Brawl in a campaign: a sheet, and a strike that is filled in from it."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from slagbord.brawl import Strike
from slagbord.brawl.blows import BrawlTables
from slagbord.brawl.narration import Hurt
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.documents import Character, Fact, Whole
from slagbord.core.state.tabletop import Demo, Tabletop
from slagbord.core.state.world import World
from slagbord.messages import msg


class Sheet(Character):
    skill: Annotated[Whole, Field(ge=0, le=5)] = 0
    grit: Annotated[Whole, Field(ge=0, le=100)] = 10

    @classmethod
    def from_sheet(cls, sheet: Mapping[str, Any], rules: Rules[Any]) -> Self:
        return validated(cls, sheet)

    def shown(self, rules: Rules[Any]) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def facts(self, rules: Rules[Any]) -> list[Fact]:
        return [Fact(msg("Grit"), self.grit), Fact(msg("Skill"), self.skill)]


BrawlWorld = World[BrawlTables, Sheet]


class StrikeCommand(Command[BrawlTables, Sheet], Strike):
    player_fields: ClassVar[frozenset[str] | None] = frozenset({"target", "weapon"})
    actor: Actor
    target: Annotated[str, Ask(msg("Target"), character=True)]

    def play(self, world: BrawlWorld, run: Run) -> None:
        self.require(world.characters[self.actor].grit, msg("Nobody strikes without Grit. Restore some."))
        target = world.characters[self.target]
        if damage := self._filled_in(world).resolve(world.rules, run):
            target.grit = max(0, target.grit - damage)
            run.emit(Hurt(target.name, target.grit))

    def preview(self, world: BrawlWorld) -> tuple[list[Line], list[Measure]]:
        return self._filled_in(world).compute_odds(world.rules)

    def _filled_in(self, world: BrawlWorld) -> Strike:
        skill = self.skill if "skill" in self.model_fields_set else world.characters[self.actor].skill
        return Strike(weapon=self.weapon, skill=skill)


def _demo() -> Demo:
    sheets = [{"name": "Tove", "skill": 1}, {"name": "Orm", "kind": "npc", "grit": 12}]
    return Demo("The tavern", sheets, setup=(), things_to_try=["strike --actor Tove --target Orm"])


TABLETOP: Tabletop[BrawlTables, Sheet] = Tabletop(
    sheet=Sheet,
    documents=(),
    commands=lambda rules: {StrikeCommand.id: StrikeCommand},
    shown=lambda world: {},
    facts=lambda world: [],
    forget=lambda world, character: None,
    demo=_demo,
)
