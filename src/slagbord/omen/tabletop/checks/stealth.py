"""Sneaking and noticing."""

from typing import Annotated, Any, TypeVar

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.rules.tables import lookup
from slagbord.core.state.commands import Actor
from slagbord.core.state.unknowns import Unknowns
from slagbord.messages import Message, msg, verbatim
from slagbord.omen.narration import checks as told
from slagbord.omen.rolls.plain import Sense, Vigilance
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.field import VigilancePlan
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import Item
from slagbord.omen.tabletop.checks.base import CheckCommand, Planned
from slagbord.omen.tabletop.checks.matchups import stealth_value, with_numbers
from slagbord.omen.tabletop.checks.questions import ask_for_row
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures.lasting import set_awareness
from slagbord.omen.tabletop.procedures.turns import pay
from slagbord.omen.tabletop.state.fight import FightState
from slagbord.omen.tabletop.state.scene import Sighting, Stretch

P = TypeVar("P", bound=CheckPlan)

_ALERT = "alert"
Noise = Annotated[str | None, Ask(msg("Noise (Ljud)"), table="noises", rare=True)]


class Sneak(OmenCommand):
    id = "sneak"
    title = msg("Begin a stretch of sneaking")
    aliases = ("Smyga",)
    actor: Actor
    exposure: Annotated[str | None, Ask(msg("Exposure"), table="modifiers.exposure.rows")] = None
    activity: Annotated[str | None, Ask(msg("The sneaker's activity"), table="modifiers.activity.rows")] = (
        None
    )
    noise: Noise = None
    metres: Annotated[float | None, Ask(msg("Length in metres")), Field(ge=0, le=10_000)] = None
    stop: Annotated[bool, Ask(msg("Stop sneaking"))] = False

    def secrecy(self, world: OmenWorld) -> Secrecy:
        return super().secrecy(world) if self.hide or world.characters[self.actor].is_pc else "secret"

    def headline(self, world: OmenWorld) -> Message:
        actor = world.characters[self.actor]
        if self.stop:
            return msg("{actor}: {action}", actor=actor.name, action=msg("Stop sneaking"))
        if self._so_far(world).number:
            return msg("{actor}: {action}", actor=actor.name, action=msg("Next stretch"))
        return super().headline(world)

    def unknowns(self, world: OmenWorld) -> Unknowns:
        unknowns = Unknowns()
        if not (self.stop or self.exposure or self._so_far(world).exposure):
            ask_for_row(unknowns, world.rules, "exposure", "exposure")
        return unknowns

    def act(self, world: OmenWorld, run: Run) -> None:
        actor, earlier = world.characters[self.actor], self._so_far(world)
        if self.stop:
            world.put(Stretch())
            run.emit(told.SneakingStopped(actor.name))
            return
        self.require_standing(world, actor)
        if self.noise:
            self.require_draft(world, "noise")
        stretch = Stretch(
            sneaker=actor.id,
            number=earlier.number + 1,
            defence=stealth_value(actor, world.rules),
            exposure=self.exposure or earlier.exposure,
            activity=self.activity or earlier.activity,
            noise=self.noise or (None if self.activity else earlier.noise),
            metres=self.metres,
        )
        world.put(stretch)
        run.emit(told.StretchBegun(actor.name, stretch.number, stretch.defence))

    def _so_far(self, world: OmenWorld) -> Stretch:
        """Give the actor's own last stretch, whose conditions hold until others are named."""
        stretch = world.get(Stretch)
        return stretch if stretch.sneaker == self.actor else Stretch()


def _on_guard(plan: Planned[Any]) -> bool:
    return bool(plan.check.rows.get("alertness") == _ALERT)


class _Watching(CheckCommand):
    """In a fight, counting as På sin vakt costs Handlingspoäng."""

    def watching(self, world: OmenWorld, check: P) -> P:
        """Fill in the watcher's sheet and alertness."""
        if self.who(world).sleep.left and world.rules.ruling("sleep") == "on":
            check.rows["alertness"] = "busy"
        return with_numbers(check, self.who(world), world.rules, None)

    def permit(self, world: OmenWorld, plan: Planned[Any]) -> None:
        if _on_guard(plan) and (fighter := world.get(FightState).of(self.actor)):
            cost = world.rules.tables.fight.alert_cost
            refusal = msg(
                "På sin vakt costs {cost} Handlingspoäng of one's own turn. Roll with another alertness.",
                cost=cost,
            )
            self.require(fighter.points >= cost, refusal, "alertness")

    def apply(self, world: OmenWorld, run: Run, plan: Planned[Any], outcome: CheckOutcome) -> None:
        if _on_guard(plan):
            tables = world.rules.tables
            title = verbatim(tables.modifiers["alertness"].rows[_ALERT].name)
            pay(world, run, self.who(world), title, tables.fight.alert_cost)


class Notice(_Watching, Vigilance):
    """Against the sneaker of the present stretch, it is that observer's one roll for the stretch."""

    target: Annotated[str | None, Ask(msg("The sneaker"), character=True)] = None
    group: Annotated[
        tuple[str, ...],
        Ask(msg("Others who share the roll"), character=True, rare=True),
        Field(max_length=500),
    ] = ()
    noise: Noise = None
    discreet_taste: Annotated[bool, Ask(msg("Tasting for an extract with Diskret smak"), rare=True)] = False

    def headline(self, world: OmenWorld) -> Message:
        """Leave out the sneaker, whom the roll may never reveal."""
        return msg("{actor}: {action}", actor=self.who(world).name, action=self.heading(world.rules).title)

    def secrecy(self, world: OmenWorld) -> Secrecy:
        return (
            "secret"
            if self.target and not self.hide and not self.who(world).is_pc
            else super().secrecy(world)
        )

    def look_up(self, world: OmenWorld, tool: Item | None) -> VigilancePlan:
        check = self.watching(world, VigilancePlan(habit=self.has_habit(world)))
        if stretch := self._stretch(world):
            check.defence, check.noise = stretch.defence, stretch.noise
            check.rows["exposure"] = stretch.exposure
            check.rows["activity"] = None if self.noise or stretch.noise else stretch.activity
        elif sneaker := self.opponent(world):
            check.defence = stealth_value(sneaker, world.rules)
        return check

    def permit(self, world: OmenWorld, plan: Planned[VigilancePlan]) -> None:
        super().permit(world, plan)
        if plan.check.noise:
            self.require_draft(world, "noise")
        watchers, stretch = self._watchers(world), self._stretch(world)
        for each in watchers:
            field = "actor" if each.id == self.actor else "group"
            refusal = msg("{name} has already rolled for this stretch. Begin a new one.", name=each.name)
            self.require(not stretch or each.id not in stretch.sightings, refusal, field)
            refusal = msg("{name} is Ödesvald, and rolls apart from any group.", name=each.name)
            self.require(len(watchers) == 1 or not _is_fated(world, each), refusal, field)

    def apply(self, world: OmenWorld, run: Run, plan: Planned[VigilancePlan], outcome: CheckOutcome) -> None:
        super().apply(world, run, plan, outcome)
        watcher, sneaker, spot = self.who(world), self.opponent(world), outcome.effects.get("spot")
        if sneaker and sneaker.is_pc and (spot or not watcher.hidden):
            observer = None if watcher.hidden else watcher.name
            run.emit(told.SneakerWatched(sneaker.name, observer, bool(spot), felt=not self.hide))
        state = str(outcome.effects["state"])
        for each in self._watchers(world)[1:]:
            run.emit(told.RollShared(each.name))
            set_awareness(world, run, each, state)
        if stretch := self._stretch(world):
            for each in self._watchers(world):
                stretch.sightings[each.id] = Sighting(
                    outcome=outcome.outcome, state=state, spot=str(spot) if spot else None
                )
            if spot:
                run.emit(told.SpotLeftToPick(who_picks_where(world)))

    def _watchers(self, world: OmenWorld) -> list[OmenCharacter]:
        keys = dict.fromkeys((self.actor, *(key for key in self.group if key != self.target)))
        return [world.characters[key] for key in keys if key in world.characters]

    def _stretch(self, world: OmenWorld) -> Stretch | None:
        stretch = world.get(Stretch)
        return stretch if self.target and stretch.sneaker == self.target else None


def _is_fated(world: OmenWorld, who: OmenCharacter) -> bool:
    skills = world.rules.tables.skills
    return who.is_pc or any(lookup(skills, name) is skills["fated"] for name in who.skills)


def who_picks_where(world: OmenWorld) -> Message:
    """Say who picks where the sneaker is noticed. The highest Utfall decides."""
    stretch = world.get(Stretch)
    seen = {key: sighting for key, sighting in stretch.sightings.items() if sighting.spot}
    best = max((sighting.outcome for sighting in seen.values()), default=0)
    pickers = {
        key if sighting.spot == "spotter" else stretch.sneaker
        for key, sighting in seen.items()
        if sighting.outcome == best
    }
    if not pickers:
        return msg("Nobody has noticed the sneaker.")
    if len(pickers) > 1 or (picker := world.characters.get(pickers.pop() or "")) is None:
        return msg("The best Utfall is tied, so the game master picks where.")
    if stretch.metres is None:
        return msg("{name} picks where on the stretch the sneaker is noticed.", name=picker.name)
    return msg(
        "{name} picks where the sneaker is noticed, from 0 to {metres} m.",
        name=picker.name,
        metres=stretch.metres,
    )


class SenseNear(_Watching, Sense):
    def look_up(self, world: OmenWorld, tool: Item | None) -> CheckPlan:
        return self.watching(world, CheckPlan(id=self.id))
