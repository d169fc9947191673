"""Sneaking, noticing and locks."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.commands import Actor
from slagbord.core.documents import Name
from slagbord.core.inputs import Ask
from slagbord.core.run import Run, Secrecy
from slagbord.errors import InputError
from slagbord.messages import Message, msg, signed
from slagbord.omen.checks.plain import Lockpick, Sense, Vigilance
from slagbord.omen.checks.plan import Plan, Terms
from slagbord.omen.checks.play import CheckOutcome
from slagbord.omen.tables import OmenRules
from slagbord.omen.tabletop.checking import PLAYERS_CHOICES, CheckCommand, ToolCheck
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.matchups import stealth_value
from slagbord.omen.tabletop.scene import Lock, Locks, Sighting, Stretch
from slagbord.omen.tabletop.sheet import OmenCharacter, OmenWorld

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


class Notice(CheckCommand, Vigilance):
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
        if self.noise:
            self.require_draft(world, "noise")
        if stretch := self._stretch(world):
            refusal = msg(
                "{name} has already rolled for this stretch. Begin a new one.", name=self.who(world).name
            )
            self.require(self.actor not in stretch.sightings, refusal, "actor")

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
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


class SenseNear(CheckCommand, Sense):
    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        return _alertness(world, self.who(world))


class SetLock(OmenCommand):
    id = "lock"
    title = msg("Set up a lock")
    name: Annotated[Name, Ask(msg("Lock"))]
    difficulty: Annotated[str, Ask(msg("Difficulty"), table="modifiers.difficulty.rows")] = "normal"
    trap: Annotated[bool, Ask(msg("It has a trap"))] = False

    def secrecy(self, world: OmenWorld) -> Secrecy:
        return super().secrecy(world) if self.hide else "secret"

    def act(self, world: OmenWorld, run: Run) -> None:
        locks = world.get(Locks)
        others = [lock for lock in locks.locks if lock is not locks.named(self.name)]
        locks.locks = [*others, Lock(name=self.name, difficulty=self.difficulty, trap=self.trap)]
        run.say("change", msg("{lock} is locked.", lock=self.name))


class PickLock(ToolCheck, Lockpick):
    """It leaves the clock alone, which would otherwise show the hidden T3."""

    player_fields = PLAYERS_CHOICES | {"tool", "lock"}
    lock: Annotated[Name | None, Ask(msg("Lock"))] = None

    def secrecy(self, world: OmenWorld) -> Secrecy:
        return "difficulty" if self.lock and not self.hide else super().secrecy(world)

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        lock = world.get(Locks).named(self.lock)
        if self.lock and lock is None and self.difficulty is None:
            refusal = msg(
                "No lock is called “{lock}”. The game master sets one up with its difficulty.", lock=self.lock
            )
            raise InputError(refusal, "lock")
        return {"burglar": self.who(world).has("burglary"), "difficulty": lock.difficulty if lock else None}

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        if (lock := world.get(Locks).named(self.lock)) is None:
            return
        self.require(not lock.opened, msg("{lock} is already open.", lock=lock.name), "lock")
        if (failed := lock.failed.get(self.actor)) is not None:
            self.require(plan.value > failed, self._retry(world, lock, failed), "lock")

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        self._tell_noise(world, run, outcome)
        if self.lock is None:
            return
        locks = world.get(Locks)
        if (lock := locks.named(self.lock)) is None:
            locks.locks.append(lock := Lock(name=self.lock, difficulty=self.difficulty))
        if outcome.effects["opened"]:
            lock.opened = True
            run.say("change", msg("{lock} is open.", lock=lock.name))
        else:
            lock.failed[self.actor] = outcome.value
            run.say("change", self._retry(world, lock, outcome.value), audience=self.who(world).audience)
        if outcome.effects["alarm"] and lock.trap:
            lock.trap = False
            run.say("change", msg("The trap goes off."), tone="bad")

    def _retry(self, world: OmenWorld, lock: Lock, value: int) -> Message:
        name = self.who(world).name
        return msg(
            "{name} can try {lock} again with a Värde above {value}.", name=name, lock=lock.name, value=value
        )

    def _tell_noise(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        level = {"VML": "noisy", "DL": "quiet"}.get(outcome.degree)
        if level and world.rules.ruling("noise") == "on":
            noise = world.rules.tables.noises[level]
            told = msg(
                "{level}: those nearby may roll Vaksamhet at {bonus}, with no Lönndom against it.",
                level=noise.title,
                bonus=signed(noise.bonus),
            )
            run.say("outcome", told)
