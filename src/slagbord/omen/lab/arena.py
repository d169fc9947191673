"""OMEN's part in the lab."""

from slagbord.core.combat.arena import LINE, TARGET, Arena
from slagbord.core.rules.rulings import Rules
from slagbord.omen.lab import builds
from slagbord.omen.lab.fight_model import OmenFightModel
from slagbord.omen.lab.table_values import table_values
from slagbord.omen.lab.tactics import COMPLICATION, DISTANCE, LIGHT, TURN
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.state.fight import Procedure, cost_of


def from_campaign(world: OmenWorld) -> tuple[OmenRules, dict[str, OmenCharacter]]:
    """Return a campaign's rules and characters. A campaign can have its own Handlingspoäng and costs."""
    tables = world.rules.tables
    points = world.get(Procedure).action_points or tables.fight.action_points
    changes = {
        "fight": tables.fight.model_copy(update={"action_points": points}),
        "fight_actions": {
            key: row.model_copy(update={"cost": cost_of(world, key)})
            for key, row in tables.fight_actions.items()
        },
    }
    return Rules(tables.model_copy(update=changes), world.rules.chosen), dict(world.characters)


ARENA = Arena(
    OmenFightModel,
    (TARGET, LINE, TURN, DISTANCE, LIGHT, COMPLICATION),
    builds.grid,
    builds.build,
    from_campaign,
    builds.axes,
    builds.carried,
    builds.SAMPLE_DUELS,
    table_values,
)
