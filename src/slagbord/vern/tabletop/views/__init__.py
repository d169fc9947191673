"""What Vern shows to a seat at the table."""

from slagbord.core.views import Glance, Meter, Views
from slagbord.messages import msg
from slagbord.vern.tabletop.fight import VernWorld
from slagbord.vern.tabletop.sheet import Sheet
from slagbord.vern.tabletop.views.character import sheet_view
from slagbord.vern.tabletop.views.phases import board_view
from slagbord.vern.trials import exhaustion


def _glance(world: VernWorld, sheet: Sheet, numbers: bool) -> Glance:
    state = msg("Out") if sheet.out else None
    if not (numbers or sheet.shows_numbers):
        return Glance(state=state, tone="bad" if state else None)
    rules = world.rules
    meters, tags = [Meter(label=msg("HP"), value=sheet.hp, most=sheet.max_hp)], []
    if sheet.kind != "monster":
        marks = (rules.tables.numbers.exhausted_at,)
        meters.append(
            Meter(label=msg("Pågangsmot"), value=sheet.courage, most=sheet.max_courage, marks=marks)
        )
        if exhaustion(rules, sheet.courage):
            tags.append(msg("Utmattet"))
    if sheet.shaken:
        tags.append(msg("Shaken"))
    return Glance(state=state, tone="bad" if state else None, meters=tuple(meters), tags=tuple(tags))


VIEWS = Views(glance=_glance, board=board_view, sheet=sheet_view)
