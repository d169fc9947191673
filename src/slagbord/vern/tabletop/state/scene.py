"""Stores the scene that effects can depend on."""

from slagbord.core.state.documents import Singleton
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import Grip, fighter_of
from slagbord.vern.tabletop.state.fight import VernWorld


class Scene(Singleton):
    """The ids of the light and the terrain. One that is not set meets no effect's `when`."""

    key = "scene"
    light: str | None = None
    terrain: str | None = None


def fighter_in(world: VernWorld, sheet: VernCharacter, grip: Grip | None = None) -> Fighter:
    """Make a fighter of a sheet, in the light and the terrain of the scene."""
    scene = world.get(Scene)
    return fighter_of(world.rules, sheet, grip, scene.light or "", scene.terrain or "")
