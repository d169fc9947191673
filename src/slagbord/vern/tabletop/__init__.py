"""Vern in a campaign."""

from slagbord.core.tabletop import Demo, Tabletop
from slagbord.vern.tables import VernTables
from slagbord.vern.tabletop.sheet import Sheet

TABLETOP: Tabletop[VernTables, Sheet] = Tabletop(
    sheet=Sheet,
    documents=(),
    commands=lambda rules: {},
    shown=lambda world: {},
    facts=lambda world: [],
    forget=lambda world, character: None,
    demo=lambda: Demo("Vern", [{"name": "Ragna", "might": 2, "weapons": ["Stridsøks"]}], (), ()),
)
