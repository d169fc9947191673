"""Sets the light and the terrain, ends a scene, and lets time pass."""

from typing import Annotated

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import clear_positions
from slagbord.core.effects import conditions
from slagbord.core.state.clock import Clock, Waiting, move_on
from slagbord.core.state.documents import Fact
from slagbord.errors import InputError
from slagbord.messages import msg, with_hint
from slagbord.vern.narration.rounds import SceneBegun, SceneSet
from slagbord.vern.tabletop.command import VernCommand
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.passing_time import pass_minutes
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.state.scene import Scene


class SetScene(VernCommand):
    """Changes the scene. A new one forgets the old, and ends the conditions that last a scene."""

    id = "scene"
    title = msg("Set the scene")
    light: Annotated[str | None, Ask(msg("Lighting"), table="lights")] = None
    terrain: Annotated[str | None, Ask(msg("Terrain"), table="terrains")] = None
    new: Annotated[bool, Ask(msg("A new scene: clear the rest"))] = False

    def play(self, world: VernWorld, run: Run) -> None:
        if self.new:
            world.put(Scene())
            clear_positions(world)
            run.emit(SceneBegun())
            for sheet in turns.by_name(world.characters.values()):
                run.emit(*conditions.end_those(sheet, lambda term: term.scene))
        scene = world.get(Scene)
        scene.light, scene.terrain = self.light or scene.light, self.terrain or scene.terrain
        run.emit(*(SceneSet(*fact) for fact in scene_facts(world)))


class Wait(Waiting, VernCommand):
    """Moves the clock. Conditions that last minutes run out, and `hour` effects act. Nothing else does."""

    def play(self, world: VernWorld, run: Run) -> None:
        refusal = with_hint(msg("That takes longer than a fight allows. End the fight first."), "end-fight")
        self.require(not world.get(FightState).fighters, refusal)
        clock = world.get(Clock)
        start, minutes = clock.now, self.minutes_from(clock)
        if not minutes:
            raise InputError(msg("Give how long, or until when."), "hours")
        run.emit(move_on(clock, minutes))
        pass_minutes(world, run, start, minutes)
        run.data["minutes_passed"] = minutes


def scene_facts(world: VernWorld) -> list[Fact]:
    scene, tables = world.get(Scene), world.rules.tables
    rows = {
        msg("Lighting"): tables.lights.get(scene.light or ""),
        msg("Terrain"): tables.terrains.get(scene.terrain or ""),
    }
    return [Fact(label, row.title) for label, row in rows.items() if row]
