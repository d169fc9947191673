"""Setting up a lock, and picking it."""

from typing import Annotated, Any

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.state.documents import Name
from slagbord.errors import InputError
from slagbord.messages import Message, msg, signed
from slagbord.omen.rolls.plain import Lockpick
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rules.plan import Plan
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, ToolCheck
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.state.scene import Lock, Locks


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
