"""Runs a command as far as it can go, and makes the record of it: an entry or an open roll."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, TypeAlias

from slagbord.campaign.commands.events import DummyRolled, Overridden
from slagbord.campaign.storage.records import Course, OpenRoll
from slagbord.campaign.visibility.marking import marked
from slagbord.campaign.world import game_of
from slagbord.core.actions.questions import Decision, Progress, Question
from slagbord.core.actions.report import Report
from slagbord.core.actions.run import Pending, Run, Secrecy
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Character
from slagbord.core.state.world import World
from slagbord.messages import Message, msg, subjects_of

AnyCommand: TypeAlias = Command[Any, Any]


class Attempt(NamedTuple):
    """How far a command has come. `question` is None if it came to its end. Nothing is stored yet."""

    command: AnyCommand
    world: World[Any, Any]
    report: Report
    progress: Progress
    question: Question | None
    secrecy: Secrecy
    cast: Mapping[str, Character]
    """The characters before and after. One who was hidden at either time counts as hidden."""

    def told(self) -> dict[str, Any]:
        """Give the fields that its entry and its open roll have in common."""
        command = self.command
        involved = [each.id for each in command.involved(self.cast, self.world.rules)]
        about = {"actor": command.actor_id, "command": command.id, "input": command.given()}
        return about | marked(self.report, self.secrecy, self.cast, involved)

    def open_roll(self, course: Course, question: Question, **more: Any) -> OpenRoll:
        actor = self.cast.get(self.command.actor_id or "")
        carried = {name: getattr(course, name) for name in Course.model_fields}
        own: dict[str, Any] = {
            "progress": self.progress,
            "waits_for": self._answerer(question),
            "actor_name": actor and actor.name,
            "by_pc": actor is not None and actor.is_pc,
        }
        rulings = dict(self.world.rules.chosen)
        return OpenRoll(rulings=rulings, question=question, **carried | self.told() | own | more)

    def _answerer(self, question: Question) -> str | None:
        """Find the player who may answer. Nobody types the dice of a blind roll, or hears of a secret one."""
        choosing = isinstance(question, Decision)
        if (
            question.decider != "actor"
            or self.secrecy == "secret"
            or (self.secrecy == "blind" and not choosing)
        ):
            return None
        owner = self.cast.get((self.command.actor_id or "") if choosing else self.progress.owner)
        return owner.id if owner and owner.is_pc and self._hidden_in(question) <= {owner.id} else None

    def _hidden_in(self, question: Question) -> set[str]:
        """Find the hidden characters whom a player would read of in a question."""
        options = question.options if isinstance(question, Decision) else ()
        effects = (each.effect for each in options if each.effect and self.secrecy == "open")
        named = subjects_of((question.prompt, *(each.label for each in options), *effects))
        return {key for key in named if key in self.cast and self.cast[key].hidden}


def not_begun(command: AnyCommand, world: World[Any, Any], progress: Progress) -> Attempt:
    report = Report(title=command.headline(world))
    return Attempt(command, world, report, progress, None, command.secrecy(world), world.characters)


def attempt(
    command: AnyCommand,
    world: World[Any, Any],
    progress: Progress,
    random: Random | None,
    revealed: bool = False,
) -> Attempt:
    """Play a command on a working copy. Without `random`, it stops at the first die that it lacks."""

    def play(run: Run) -> None:
        if command.override:
            run.emit(Overridden(command.override))
        if command.hide == "dummy":
            run.emit(DummyRolled())
        command.play(world, run)

    title, secrecy = command.headline(world), command.secrecy(world)
    return _attempt(play, command, title, secrecy, world, progress, random, revealed)


def attempt_together(commands: Sequence[AnyCommand], world: World[Any, Any], random: Random) -> Attempt:
    """Play one command for each of several characters as a single action, which asks nothing.

    It is headed by those in sight, so it reads to a player as if no hidden one had been among them.
    """

    def play(run: Run) -> None:
        for command in commands:
            with run.acting(str(command.actor_id)):
                command.play(world, run)

    shown = [each for each in commands if not world.characters[str(each.actor_id)].hidden] or commands
    first, names = shown[0], tuple(world.characters[str(each.actor_id)].name for each in shown)
    title = first.headline(world)
    if len(shown) > 1:
        title = msg("{actor}: {action}", actor=names, action=first.heading(world.rules).title)
    secrecy: Secrecy = "open" if all(each.secrecy(world) == "open" for each in shown) else "difficulty"
    return _attempt(play, first, title, secrecy, world, Progress(), random)


def _attempt(
    act: Callable[[Run], None],
    command: AnyCommand,
    title: Message,
    secrecy: Secrecy,
    world: World[Any, Any],
    progress: Progress,
    random: Random | None,
    revealed: bool = False,
) -> Attempt:
    def play(run: Run) -> None:
        act(run)
        if settle := game_of(world).tabletop.settle:
            settle(world, run)

    before = dict(world.characters)
    hidden = {key: each.model_copy() for key, each in before.items() if each.hidden}
    npcs = {key for key, each in before.items() if not each.is_pc}
    run = Run(title, progress, random, secrecy, command.roles, npcs)
    run.revealed = revealed
    result = run.attempt(play, world.rules)
    cast = before | world.characters | hidden
    if isinstance(result, Pending):
        return Attempt(command, world, result.report, result.progress, result.question, run.secrecy, cast)
    return Attempt(command, world, result.report, run.progress(), None, run.secrecy, cast)
