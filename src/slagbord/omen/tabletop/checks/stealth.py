"""Sneaking and noticing."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.state.commands import Actor
from slagbord.messages import Message, msg, verbatim
from slagbord.omen.rolls.plain import Sense, Vigilance
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rules.plan import Plan, Terms
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.checks.base import CheckCommand
from slagbord.omen.tabletop.checks.matchups import stealth_value
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures.turns import pay
from slagbord.omen.tabletop.state.fight import FightState
from slagbord.omen.tabletop.state.scene import Sighting, Stretch

_ALERT = "alert"
Noise = Annotated[str | None, Ask(msg("Noise (Ljud)"), table="noises", rare=True)]


def _alertness(world: OmenWorld, watcher: OmenCharacter) -> dict[str, Any]:
    return {"alertness": "busy"} if watcher.sleep.left and world.rules.ruling("sleep") == "on" else {}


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

    def act(self, world: OmenWorld, run: Run) -> None:
        actor, earlier = world.characters[self.actor], world.get(Stretch)
        if self.stop:
            world.put(Stretch())
            run.say("change", msg("{name} stops sneaking.", name=actor.name))
            return
        self.require_standing(world, actor)
        if self.noise:
            self.require_draft(world, "noise")
        stretch = Stretch(
            sneaker=actor.id,
            number=earlier.number + 1 if earlier.sneaker == actor.id else 1,
            defence=stealth_value(actor, world.rules),
            **self.model_dump(include={"exposure", "activity", "noise", "metres"}),
        )
        world.put(stretch)
        told = msg(
            "{name} sneaks stretch {number}, with Lönndom {value}.",
            name=actor.name,
            number=stretch.number,
            value=stretch.defence,
        )
        run.say("change", told, audience=actor.audience)


class _Watching(CheckCommand):
    """In a fight, counting as På sin vakt costs Handlingspoäng."""

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        if self._on_guard and (fighter := world.get(FightState).of(self.actor)):
            cost = world.rules.tables.fight.alert_cost
            refusal = msg(
                "På sin vakt costs {cost} Handlingspoäng of one's own turn. Roll with another alertness.",
                cost=cost,
            )
            self.require(fighter.points >= cost, refusal, "alertness")

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        if self._on_guard:
            tables = world.rules.tables
            title = verbatim(tables.modifiers["alertness"].rows[_ALERT].name)
            pay(world, run, self.who(world), title, tables.fight.alert_cost)

    @property
    def _on_guard(self) -> bool:
        return getattr(self, "alertness", None) == _ALERT


class Notice(_Watching, Vigilance):
    """Against the sneaker of the present stretch, it is that observer's one roll for the stretch."""

    target: Annotated[str | None, Ask(msg("The sneaker"), character=True)] = None
    noise: Noise = None
    discreet_taste: Annotated[bool, Ask(msg("Tasting for an extract with Diskret smak"), rare=True)] = False

    def headline(self, world: OmenWorld) -> Message:
        """Without the sneaker, whom the roll may never reveal."""
        return msg("{actor}: {action}", actor=self.who(world).name, action=self.heading(world.rules).title)

    def secrecy(self, world: OmenWorld) -> Secrecy:
        return (
            "secret"
            if self.target and not self.hide and not self.who(world).is_pc
            else super().secrecy(world)
        )

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        found = {"habit": self.who(world).has("habit"), **_alertness(world, self.who(world))}
        if stretch := self._stretch(world):
            found |= stretch.model_dump(include={"defence", "exposure", "activity"})
        elif sneaker := self.opponent(world):
            found["defence"] = stealth_value(sneaker, world.rules)
        return found | {"activity": None, "noise": self._noise(world)} if self._noise(world) else found

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        super().own_terms(rules, terms)
        # These are facts about what is hidden, so they stand on the side that players may not see.
        if noise := rules.tables.noises.get(self.noise or ""):
            terms.resist(msg("Noise: {level}", level=noise.title), -noise.bonus)
        if self.discreet_taste:
            taste = rules.tables.extra_effects["discreet-taste"]
            terms.resist(taste.title, taste.taste_penalty)

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        super().permit(world, plan)
        if self.noise:
            self.require_draft(world, "noise")
        if stretch := self._stretch(world):
            refusal = msg(
                "{name} has already rolled for this stretch. Begin a new one.", name=self.who(world).name
            )
            self.require(self.actor not in stretch.sightings, refusal, "actor")

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        super().apply(world, run, outcome)
        if (stretch := self._stretch(world)) is None:
            return
        spot = outcome.effects.get("spot")
        stretch.sightings[self.actor] = Sighting(
            outcome=outcome.outcome, state=str(outcome.effects["state"]), spot=str(spot) if spot else None
        )
        if spot:
            run.say("change", who_picks_where(world), audience="secret")

    def _stretch(self, world: OmenWorld) -> Stretch | None:
        stretch = world.get(Stretch)
        return stretch if self.target and stretch.sneaker == self.target else None

    def _noise(self, world: OmenWorld) -> str | None:
        stretch = self._stretch(world)
        return self.noise or (stretch.noise if stretch else None)


def who_picks_where(world: OmenWorld) -> Message:
    """Of those who noticed the sneaker, the highest Utfall decides whose word counts."""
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
    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        return _alertness(world, self.who(world))
