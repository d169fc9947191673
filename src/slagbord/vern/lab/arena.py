"""Vern's part in the lab."""

from slagbord.core.combat.arena import LINE, TARGET, Arena
from slagbord.vern.lab import builds
from slagbord.vern.lab.fight_model import VernFightModel
from slagbord.vern.lab.table_values import table_values
from slagbord.vern.lab.tactics import DISTANCE, LIGHT, MAGIC, RANGE, TURN
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.library import spells_of


def from_campaign(world: VernWorld) -> tuple[VernRules, dict[str, VernCharacter]]:
    """Return a campaign's rules and characters.

    A spell on a sheet may be no more than a name in the campaign's library.
    """
    return world.rules, {
        key: sheet.model_copy(update={"spells": spells_of(world, sheet)})
        for key, sheet in world.characters.items()
    }


ARENA = Arena(
    VernFightModel,
    (TARGET, LINE, RANGE, MAGIC, TURN, DISTANCE, LIGHT),
    builds.grid,
    builds.build,
    from_campaign,
    builds.axes,
    builds.carried,
    builds.SAMPLE_DUELS,
    table_values,
)
