"""Shows OMEN to a seat at the table."""

from slagbord.core.actions.report import Tone
from slagbord.core.state.views import Glance, Meter, Views
from slagbord.messages import msg
from slagbord.omen.sheet.character import DOWN, DYING, OmenCharacter, OmenWorld, stage_title
from slagbord.omen.tabletop.state.fight import FightState
from slagbord.omen.tabletop.views.board import board
from slagbord.omen.tabletop.views.reach import DISTANCES
from slagbord.omen.tabletop.views.sheet import checks, sheet

_TONES: tuple[Tone, ...] = ("good", "mixed", "bad", "bad")


def _glance(world: OmenWorld, character: OmenCharacter, numbers: bool) -> Glance:
    stage, health = character.stage(world.rules), character.health
    if not (numbers or character.shows_numbers):
        return Glance(state=stage_title(min(stage, DOWN)), tone=_TONES[stage])
    strain = Meter(
        label=msg("Påfrestning"),
        value=character.strain(world.rules),
        most=health * DYING,
        marks=(health, health * DOWN),
    )
    tags = (
        (character.count > 1, msg("Antal {count}", count=character.count)),
        (character.bleeding, msg("Blodförlust {damage}", damage=character.bleeding)),
        (character.sleep.left, msg("Asleep")),
    )
    return Glance(
        state=stage_title(stage),
        tone=_TONES[stage],
        meters=(strain,),
        tags=tuple(tag for applies, tag in tags if applies),
    )


def _outline(world: OmenWorld, who: OmenCharacter) -> object:
    return who.name, who.kind, who.hidden, who.team, who.is_down(world.rules)


VIEWS = Views(
    glance=_glance,
    board=board,
    sheet=sheet,
    checks=checks,
    distances=DISTANCES,
    outline=_outline,
    fight=FightState,
)
