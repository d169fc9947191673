"""What OMEN shows to a seat at the table."""

from collections.abc import Iterable

from slagbord.core.documents import Fact
from slagbord.core.model import Model, Text
from slagbord.core.report import Tone
from slagbord.core.views import Glance, Meter, Views
from slagbord.messages import Message, msg
from slagbord.omen.tabletop import overview
from slagbord.omen.tabletop.sheet import DYING, OmenCharacter, OmenWorld, stage_title

_TONES: tuple[Tone, ...] = ("good", "mixed", "bad", "bad")


class Facts(Model):
    facts: tuple[tuple[Text, Text], ...]


def _listed(facts: Iterable[Fact]) -> Facts:
    return Facts(facts=tuple((label, Message("{value}", (("value", value),))) for label, value in facts))


def _glance(world: OmenWorld, character: OmenCharacter, numbers: bool) -> Glance:
    stage, health = character.stage(world.rules), character.health
    strain = Meter(
        label=msg("Strain"),
        value=character.strain(world.rules),
        most=health * DYING,
        marks=(health, health * 2),
    )
    return Glance(state=stage_title(stage), tone=_TONES[stage], meters=(strain,) if numbers else ())


def _board(world: OmenWorld, player: str | None) -> Facts:
    return _listed(overview.facts(world) if player is None else ())


def _sheet(world: OmenWorld, character: OmenCharacter, player: str | None) -> Facts:
    return _listed(character.facts(world.rules))


VIEWS = Views(glance=_glance, board=_board, sheet=_sheet)
