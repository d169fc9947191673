"""What Vern shows to a seat at the table."""

from collections.abc import Iterable

from slagbord.core.documents import Fact
from slagbord.core.model import Model, Text
from slagbord.core.views import Glance, Meter, Views
from slagbord.messages import Message, msg
from slagbord.vern.tabletop import board
from slagbord.vern.tabletop.fight import VernWorld
from slagbord.vern.tabletop.sheet import Sheet


class Facts(Model):
    facts: tuple[tuple[Text, Text], ...]


def _listed(facts: Iterable[Fact]) -> Facts:
    return Facts(facts=tuple((label, Message("{value}", (("value", value),))) for label, value in facts))


def _glance(world: VernWorld, sheet: Sheet, numbers: bool) -> Glance:
    meters = (
        Meter(label=msg("HP"), value=sheet.hp, most=sheet.max_hp),
        Meter(label=msg("Pågangsmot"), value=sheet.courage, most=sheet.max_courage),
    )
    return Glance(state=msg("Out") if sheet.out else None, tone="bad", meters=meters if numbers else ())


def _board(world: VernWorld, player: str | None) -> Facts:
    if player is None:
        return _listed(board.facts(world))
    return _listed([Fact(msg("Fight"), board.state_of_play(world, for_players=True))])


def _sheet(world: VernWorld, sheet: Sheet, player: str | None) -> Facts:
    return _listed(sheet.facts(world.rules))


VIEWS = Views(glance=_glance, board=_board, sheet=_sheet)
