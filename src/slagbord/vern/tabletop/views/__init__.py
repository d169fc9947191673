"""What Vern shows to a seat at the table."""

from slagbord.core.state.views import Glance, Meter, Views
from slagbord.messages import msg
from slagbord.vern.rules.effects import exhaustion
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.views.character import sheet_view, tests_view
from slagbord.vern.tabletop.views.phases import board_view
from slagbord.vern.tabletop.views.reach import DISTANCES


def _glance(world: VernWorld, sheet: VernCharacter, numbers: bool) -> Glance:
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


def _outline(world: VernWorld, sheet: VernCharacter) -> object:
    """Whose turn it is can depend on all of a fighter's sheet."""
    fighting = sheet.id in world.get(FightState).fighters
    return sheet if fighting else (sheet.name, sheet.kind, sheet.hidden, sheet.out)


VIEWS = Views(
    glance=_glance,
    board=board_view,
    sheet=sheet_view,
    checks=tests_view,
    distances=DISTANCES,
    outline=_outline,
    fight=FightState,
)
