"""Tells the picture of the line how far a character strikes, shoots and moves."""

from slagbord.core.combat.positions import tidy
from slagbord.core.state.reach import Band, Distances, Reach, Way
from slagbord.messages import counted, msg, verbatim
from slagbord.omen.rules.ranged import longest_shot
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import RANGED_WEAPON
from slagbord.omen.tabletop.procedures.moving import metres_at, open_speeds
from slagbord.omen.tabletop.procedures.turns import cost_for, hindrance
from slagbord.omen.tabletop.state.fight import is_reach
from slagbord.omen.tabletop.views.moves import melee_in_sight


def _reach(world: OmenWorld, who: OmenCharacter, player: str | None) -> Reach:
    rules, tables = world.rules, world.rules.tables
    actions = ["move", "withdraw"] if melee_in_sight(world, who, player) else ["move"]
    ways = tuple(_way(world, who, each) for each in actions if not hindrance(world, who, each))
    return Reach(
        melee=tables.fight.metres_per_unit,
        ranges=_ranges(world, who),
        paces=tuple(
            Band(tidy(metres_at(rules, speed)), tables.speeds[speed].title)
            for speed in (open_speeds(rules, who) if ways else ())
        ),
        ways=ways,
        hindrance=None if ways else hindrance(world, who, "move"),
    )


def _way(world: OmenWorld, who: OmenCharacter, action: str) -> Way:
    points = cost_for(world, who, action)
    cost = counted("Costs {count} Handlingspoäng", "Costs {count} Handlingspoäng", points)
    flags = ("withdraw",) if action == "withdraw" else ()
    return Way(world.rules.tables.fight_actions[action].title, cost, "move", flags)


def _ranges(world: OmenWorld, who: OmenCharacter) -> tuple[Band, ...]:
    """List the bands of the weapon at hand that shoots the farthest."""
    bows = who.ready(world.rules.tables, RANGED_WEAPON)
    longest = max((longest_shot(world.rules, bow.range) for bow in bows), default=0)
    bands: list[Band] = []
    for row in world.rules.tables.shooting.distances:
        if longest > (bands[-1].far if bands else 0):
            bands.append(Band(min(row.metres, longest), msg("Motstånd {value}", value=row.resistance)))
    return tuple(bands)


DISTANCES = Distances(verbatim("m"), lambda world, _who, metres: is_reach(world.rules, metres), _reach)
