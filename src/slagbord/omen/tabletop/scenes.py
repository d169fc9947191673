"""Sets the scene and moves its clock."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import clear_positions
from slagbord.core.state.clock import HOUR, MAX_HOURS, NEW_SESSION, Waiting, begin_session
from slagbord.dice.distribution import Distribution
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.omen.narration import scenes as events
from slagbord.omen.sheet.character import OmenWorld, by_name
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.overview import scene_settings
from slagbord.omen.tabletop.procedures.clock import pass_rounds, pass_time
from slagbord.omen.tabletop.procedures.harm import heal
from slagbord.omen.tabletop.procedures.lasting import end_scene
from slagbord.omen.tabletop.procedures.sleep import wake
from slagbord.omen.tabletop.state.scene import Scene

_HOURS = Field(ge=0, le=MAX_HOURS)
_KM_PER_NAUTICAL_MILE = 1.852
_SCENERY = {"light", "terrain", "wind", "fire", "distance", "ground", "station", "workers"}
_SCENERY |= {"station_hardness", "station_size"}


class SetScene(OmenCommand):
    """Sets the light, the weather and the like. What is left out stays as it was."""

    id = "scene"
    title = msg("Set the scene")
    light: Annotated[str | None, Ask(msg("Lighting"), table="modifiers.light-for-shooting.rows")] = None
    terrain: Annotated[str | None, Ask(msg("Terrain"), table="terrains")] = None
    wind: Annotated[bool | None, Ask(msg("Wind"))] = None
    fire: Annotated[bool | None, Ask(msg("Fire"))] = None
    distance: Annotated[float | None, Ask(msg("Distance for shots, in metres")), Field(ge=0, le=10_000)] = (
        None
    )
    ground: Annotated[str | None, Ask(msg("Ground"), table="grounds")] = None
    station: Annotated[str | None, Ask(msg("Station"), table="stations", rare=True)] = None
    workers: Annotated[int | None, Ask(msg("Workers at the station"), rare=True), Field(ge=1, le=1000)] = None
    station_hardness: Annotated[
        int | None, Ask(msg("The station's Hårdhet"), rare=True), Field(ge=-10, le=10)
    ] = None
    station_size: Annotated[
        int | None, Ask(msg("The station's size, in units of material"), rare=True), Field(ge=1, le=10_000)
    ] = None
    new: Annotated[bool, Ask(msg("A new scene: clear the rest"))] = False

    def act(self, world: OmenWorld, run: Run) -> None:
        before = world.get(Scene)
        kept = before.model_dump(exclude=_SCENERY if self.new else None)
        world.put(Scene(**kept | self.model_dump(include=_SCENERY, exclude_none=True)))
        if self.new:
            clear_positions(world)
        told = events.SceneSet if self.new or world.get(Scene) != before else events.SceneKept
        run.emit(told(scene_settings(world) or msg("nothing special")))
        if self.new:
            end_scene(world, run)


class NewSession(OmenCommand):
    id = NEW_SESSION
    title = msg("Start a new Spelmöte")
    aliases = ("Spelmöte",)

    def act(self, world: OmenWorld, run: Run) -> None:
        begin_session(world, run, events.SessionBegan)
        for character in by_name(world):
            if character.reroll_used:
                character.reroll_used = False
                run.emit(events.RerollRegained(character.name))


class _TimeSkip(OmenCommand):
    certain = True
    through: Annotated[bool, Ask(msg("Do not stop at thresholds"), rare=True)] = False

    def preview(self, world: OmenWorld) -> tuple[list[Line], list[Measure]]:
        run = Run(self.title, Progress(), None)
        report = run.attempt(lambda run: self.play(world, run), world.rules).report
        names = {"minutes_passed": msg("Minutes that pass"), "rounds_passed": msg("Rounds that pass")}
        certain = [
            Measure((key,), label, Distribution({report.data[key]: 1}))
            for key, label in names.items()
            if key in report.data
        ]
        return list(report.lines), certain


class Wait(Waiting, _TimeSkip):
    """Lets time pass. With none given, it plays out the rounds while anyone bleeds or puts on armour."""

    rounds: Annotated[int | None, Ask(msg("Rounds")), Field(ge=1, le=10_000)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        self.require_peace(world)
        minutes = self.minutes_from(world.get(Scene))
        if minutes and self.rounds:
            raise InputError(msg("Rounds are not converted to minutes. Give one or the other."), "rounds")
        if minutes:
            pass_time(world, run, minutes, through=self.through)
        elif not pass_rounds(world, run, self.rounds, through=self.through):
            run.emit(events.RoundsStopped())
        elif not run.data["rounds_passed"]:
            raise InputError(msg("Nothing is counting rounds. Give hours or minutes."), "hours")


class Rest(_TimeSkip):
    """Lets time pass in sleep. The source has no natural healing, so the game master names any."""

    id = "rest"
    title = msg("Rest and sleep")
    aliases = ("Sova", "sleep")
    actor: Annotated[str | None, Ask(msg("Who sleeps, if not every player character"), character=True)] = None
    awake: Annotated[tuple[str, ...], Ask(msg("Who stays awake"), character=True), Field(max_length=500)] = ()
    hours: Annotated[float, Ask(msg("Hours, or 0 to wake")), _HOURS] = 8
    damage: Annotated[int, Ask(msg("Skada healed"), rare=True), Field(ge=0, le=100_000)] = 0
    fatigue: Annotated[int, Ask(msg("Utmattning recovered")), Field(ge=0, le=100_000)] = 0
    lie_down: Annotated[bool, Ask(msg("Only lie down, and leave the clock"), rare=True)] = False

    def act(self, world: OmenWorld, run: Run) -> None:
        self.require_peace(world)
        party = (
            [world.characters[self.actor]] if self.actor else [each for each in by_name(world) if each.is_pc]
        )
        sleepers, minutes = [each for each in party if each.id not in self.awake], round(self.hours * HOUR)
        for sleeper in sleepers:
            if minutes:
                sleeper.sleep.left = minutes
                run.emit(events.FellAsleep(sleeper.name))
            elif sleeper.sleep.left:
                wake(world.rules, run, sleeper)
        if self.lie_down or not minutes or pass_time(world, run, minutes, through=self.through) < minutes:
            return
        for sleeper in sleepers:
            heal(sleeper, self.damage, self.fatigue)
        if not (self.damage or self.fatigue) and any(each.damage or each.fatigue for each in sleepers):
            run.emit(events.RestHealedNothing())


class Sail(_TimeSkip):
    id = "sail"
    title = msg("Travel by sea")
    aliases = ("Segla",)
    ship: Annotated[str, Ask(msg("Ship"), table="ships")]
    hours: Annotated[float, Ask(msg("Hours")), Field(gt=0, le=MAX_HOURS)] = 8

    def act(self, world: OmenWorld, run: Run) -> None:
        rules = world.rules
        self.require_draft(world, "sea-travel")
        self.require_peace(world)
        most, ship = rules.tables.drafts.sailing_hours, rules.tables.ships[self.ship]
        self.require(
            self.hours <= most, msg("A ship sails at most {most} hours at a stretch.", most=most), "hours"
        )
        by_knots = rules.ruling("ship-speed") == "knots"
        speed = ship.knots * _KM_PER_NAUTICAL_MILE if by_knots else ship.km_per_8h / 8
        sailed = pass_time(world, run, round(self.hours * HOUR), through=self.through)
        run.data["km"] = km = round(speed * sailed / HOUR, 2)
        run.emit(events.Sailed(ship.title, km))
