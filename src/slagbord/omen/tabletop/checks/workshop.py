"""What crafting, brewing and repair share: the roll and the cost come first, and the result hours later."""

from collections.abc import Collection
from math import ceil
from typing import Any

from slagbord.core.actions.run import Run
from slagbord.core.state.clock import HOUR, duration
from slagbord.core.state.unknowns import BLANK, Unknowns
from slagbord.messages import Message, msg, with_hint
from slagbord.omen.narration import checks as told
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.sheet.items import Item
from slagbord.omen.sheet.stock import Stock, amount_in, materials_of, restock
from slagbord.omen.sheet.timers import Work
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, ToolCheck

WORKERS_CHOICES = PLAYERS_CHOICES | {"tool"}
NO_FIRE = with_hint(msg("That needs fire. The game master can light one in the scene."), "scene --fire")


class WorkCheck(ToolCheck):
    moves_clock = False

    def require_stock(self, world: OmenWorld, what: Message, found: list[Stock], needed: int) -> None:
        refusal = msg(
            "That takes {needed} × {what}, and {name} has {had} that will do. The game master can give more.",
            needed=needed,
            what=what,
            name=self.who(world).name,
            had=amount_in(found),
        )
        self.require(amount_in(found) >= needed, refusal)

    def use_up(self, world: OmenWorld, run: Run, stocks: list[Stock], spent: list[Stock]) -> None:
        actor = self.who(world)
        restock(stocks, spent, -1)
        if what := tuple(stock.described(world.rules.tables) for stock in spent):
            run.emit(told.StockUsed(actor.name, what))

    def begin(self, world: OmenWorld, run: Run, outcome: CheckOutcome, **gives: Any) -> None:
        actor = self.who(world)
        actor.work.append(
            Work(check=self.id, minutes=ceil(float(outcome.effects["hours"] or 0) * HOUR), **gives)
        )
        run.emit(told.WorkBegun(actor.name, duration(sum(work.minutes for work in actor.work))))

    def kit_for(self, world: OmenWorld, material: str | None) -> tuple[str, ...]:
        row = world.rules.tables.materials.get(material or "")
        return (row.kit or "rough-kit",) if row else ("rough-kit", "sewing-kit")

    def softness(self, world: OmenWorld, kit: Item | None, material: str | None) -> int:
        """Give by how much Hårdhet the kit falls short."""
        tables = world.rules.tables
        hardness = kit.hardness(tables) if kit else 0
        if hardness is None or material not in tables.materials:
            return 0
        return max(0, tables.materials[material].hardness - hardness)

    def ask_for_material(
        self, world: OmenWorld, unknowns: Unknowns, fitting: Collection[str], *, optional: bool = False
    ) -> None:
        """Offer the fitting materials that the worker has, or all of them if there are none."""
        materials, actor = world.rules.tables.materials, self.who(world)
        at_hand = [each for each in fitting if amount_in(materials_of(actor, each))]
        options = {each: materials[each].title for each in at_hand or fitting}
        unknowns.pick(
            "material", msg("Which material?"), options | ({BLANK: msg("None of these")} if optional else {})
        )
