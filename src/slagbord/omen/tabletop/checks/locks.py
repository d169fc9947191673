"""Setting up a lock, showing it, and picking it."""

from typing import Annotated

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Name
from slagbord.core.state.identity import is_thing_id
from slagbord.core.state.templates import numbered
from slagbord.core.state.unknowns import BLANK, DIFFICULTY, Unknowns
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import msg, verbatim
from slagbord.omen.narration import checks as told
from slagbord.omen.rolls.plain import Lockpick
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rules.field import LockpickPlan
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.sheet.items import Item
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, Planned, ToolCheck
from slagbord.omen.tabletop.checks.matchups import with_numbers
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.state.scene import Lock, Locks


class SetLock(OmenCommand):
    id = "lock"
    title = msg("Set up a lock")
    name: Annotated[Name, Ask(msg("Lock"))]
    difficulty: Annotated[str, Ask(msg("Difficulty"), table="modifiers.difficulty.rows")] = "normal"
    trap: Annotated[bool, Ask(msg("It has a trap"))] = False
    hidden: Annotated[bool, Ask(msg("Hidden from the players until you show it"))] = False

    def secrecy(self, world: OmenWorld) -> Secrecy:
        return super().secrecy(world) if self.hide else "secret"

    def unknowns(self, world: OmenWorld) -> Unknowns:
        """Ask before a shut lock of the same name is replaced. Its id for a name says that it may be."""
        unknowns, locks = Unknowns(), world.get(Locks)
        if (earlier := locks.named(self.name)) and not earlier.opened and earlier.id != self.name:
            free = next(numbered(self.name, {folded(each.name) for each in locks.locks}, first=2))
            both = msg("Keep both, and call this one {name}", name=free)
            prompt = msg("{name} is already defined.", name=earlier.name)
            unknowns.pick("name", prompt, {free: both, earlier.id: msg("Replace the old one")})
        return unknowns

    def act(self, world: OmenWorld, run: Run) -> None:
        locks = world.get(Locks)
        if (earlier := locks.named(self.name)) is None and is_thing_id(self.name):
            raise RuleError(msg("That lock is gone."), "name")
        lock = Lock(
            id=earlier.id if earlier else "",
            name=earlier.name if earlier and earlier.id == self.name else self.name,
            difficulty=self.difficulty,
            trap=self.trap,
            hidden=self.hidden,
        )
        locks.locks = [*(each for each in locks.locks if each is not earlier), lock]
        run.emit(told.LockSet(lock.name))


class ShowLock(OmenCommand):
    id = "show-lock"
    title = msg("Show a lock")
    in_menus = False
    lock: Annotated[Name, Ask(msg("Lock"))]

    def act(self, world: OmenWorld, run: Run) -> None:
        locks = world.get(Locks)
        if (lock := locks.named(self.lock)) is None:
            if is_thing_id(self.lock):
                raise RuleError(msg("That lock is gone."), "lock")
            raise unknown(msg("Lock"), self.lock, [each.name for each in locks.locks], "lock")
        if not lock.hidden:
            raise RuleError(msg("Nothing has changed."), "lock")
        lock.hidden = False
        run.emit((told.LockOpened if lock.opened else told.LockSet)(lock.name))


class PickLock(ToolCheck, Lockpick):
    """It leaves the clock alone, which would otherwise show the hidden T3."""

    player_fields = PLAYERS_CHOICES | {"tool", "lock", "give_up_after"}
    lock: Annotated[Name | None, Ask(msg("Lock"))] = None

    def secrecy(self, world: OmenWorld) -> Secrecy:
        return "difficulty" if self.lock and not self.hide else super().secrecy(world)

    def _known(self, world: OmenWorld) -> Locks:
        return world.get(Locks).known_to(self.who(world))

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        if self.lock is None and (shut := self._known(world).shut):
            options = {each.id: verbatim(each.name) for each in shut}
            unknowns.pick("lock", msg("Which lock?"), {**options, BLANK: msg("None of these")})

    def look_up(self, world: OmenWorld, tool: Item | None) -> LockpickPlan:
        actor, lock = self.who(world), self._known(world).named(self.lock)
        if self.lock and lock is None:
            if is_thing_id(self.lock):
                raise RuleError(msg("That lock is gone."), "lock")
            if self.difficulty is None:
                refusal = msg(
                    "No lock is called “{lock}”. The game master sets one up, or shows a hidden one.",
                    lock=self.lock,
                )
                raise InputError(refusal, "lock")
        check = LockpickPlan(
            burglar=actor.has("burglary"), rows={DIFFICULTY: lock.difficulty if lock else None}
        )
        return with_numbers(check, actor, world.rules, tool)

    def find_subjects(self, world: OmenWorld, plan: Planned[LockpickPlan]) -> None:
        plan.reach.unapplied.add("broken_off")  # The wording of the result tells it.
        if lock := self._known(world).named(self.lock):
            plan.about = lock.id
        elif self.lock is None:
            plan.reach.blank = "lock"
            plan.reach.unapplied |= {"opened", "alarm"}

    def permit(self, world: OmenWorld, plan: Planned[LockpickPlan]) -> None:
        if (lock := self._known(world).named(plan.about or self.lock)) is None:
            if plan.about:
                raise RuleError(msg("That lock is gone."), "lock")
            return
        self.require(not lock.opened, msg("{lock} is already open.", lock=lock.name), "lock")
        if (failed := lock.failed.get(self.actor)) is not None:
            refusal = told.LockHeld(self.who(world).name, lock.name, failed).wording()
            self.require(plan.roll.value > failed, refusal, "lock")

    def apply(self, world: OmenWorld, run: Run, plan: Planned[LockpickPlan], outcome: CheckOutcome) -> None:
        level = {"VML": "noisy", "DL": "quiet"}.get(outcome.degree)
        if level and world.rules.ruling("noise") == "on":
            noise = world.rules.tables.noises[level]
            run.emit(told.NoiseMade(noise.title, noise.bonus))
        if self.lock is None:
            return
        if (lock := self._known(world).named(plan.about or self.lock)) is None:
            world.get(Locks).locks.append(lock := Lock(name=self.lock, difficulty=self.difficulty))
        if outcome.effects["opened"]:
            lock.opened = True
            run.emit(told.LockOpened(lock.name))
        elif not outcome.effects.get("broken_off"):
            lock.failed[self.actor] = outcome.value
            run.emit(told.LockHeld(self.who(world).name, lock.name, outcome.value))
        if outcome.effects["alarm"] and lock.trap:
            lock.trap = False
            run.emit(told.TrapSprung())
