"""Counts and spends the game master's own Komplikationspoäng."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.omen.narration import checks as told
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.state.scene import OwnPoints, Scene


def change_own_points(world: OmenWorld, run: Run, change: int) -> None:
    held = world.get(OwnPoints)
    held.points = max(0, held.points + change)
    run.emit(told.OwnPointsChanged(held.points))


def too_few_points(price: int) -> Message:
    return msg(
        "That costs {price} of the game master's Komplikationspoäng, and there are too few.", price=price
    )


class SpendPoints(OmenCommand):
    """Corrects the count, or under the draft rule buys something at its price."""

    id = "gm-points"
    title = msg("The game master's Komplikationspoäng")
    buy: Annotated[str | None, Ask(msg("Buy"), table="point_prices")] = None
    add: Annotated[int, Ask(msg("Add or take away")), Field(ge=-1000, le=1000)] = 0

    def secrecy(self, world: OmenWorld) -> Secrecy:
        return super().secrecy(world) if self.hide else "secret"

    def act(self, world: OmenWorld, run: Run) -> None:
        if not (self.buy or self.add):
            raise InputError(msg("Give something to buy, or a number to add."), "add")
        held, price = world.get(OwnPoints), 0
        if self.buy:
            self.require_draft(world, "point-prices")
            if held.session != (session := world.get(Scene).session):
                held.session, held.bought = session, {}
            row, earlier = world.rules.tables.point_prices[self.buy], held.bought.get(self.buy, 0)
            price = row.price * (2**earlier if row.doubles else 1)
            self.require(held.points + self.add >= price, too_few_points(price), "buy")
            held.bought = {**held.bought, row.id: earlier + 1}
            run.emit(told.PointsPaid(row.title, price))
        change_own_points(world, run, self.add - price)
        run.data["gm_points"] = held.points
