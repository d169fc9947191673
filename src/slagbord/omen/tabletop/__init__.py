"""OMEN in a campaign: sheets, the scene, clocks and fights."""

from slagbord.core.tabletop import Demo, Tabletop
from slagbord.omen.tables import OmenTables
from slagbord.omen.tabletop.sheet import OmenCharacter

TABLETOP: Tabletop[OmenTables, OmenCharacter] = Tabletop(
    sheet=OmenCharacter,
    documents=(),
    commands=lambda rules: {},
    shown=lambda world: {},
    facts=lambda world: [],
    forget=lambda world, character: None,
    demo=lambda: Demo("OMEN", [{"name": "Tyra"}], (), ()),
)
