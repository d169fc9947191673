"""What each seat may know."""

from slagbord.brawl.tabletop import BrawlWorld, Sheet
from slagbord.core.model import Model
from slagbord.core.state.views import Glance, Views
from slagbord.messages import msg


class Board(Model):
    standing: tuple[str, ...]


class SheetView(Model):
    skill: int
    grit: int


def _glance(world: BrawlWorld, sheet: Sheet, with_numbers: bool) -> Glance:
    return Glance() if sheet.grit else Glance(state=msg("On the floor"), tone="bad")


def _board(world: BrawlWorld, player: str | None) -> Board:
    in_sight = (each for each in world.characters.values() if player is None or not each.hidden)
    return Board(standing=tuple(sorted(each.name for each in in_sight if each.grit)))


VIEWS = Views(_glance, _board, lambda world, sheet, player: SheetView(skill=sheet.skill, grit=sheet.grit))
