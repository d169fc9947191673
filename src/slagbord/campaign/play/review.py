"""Looks over the open rolls after each change, so that none goes stale."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.play.attempts import AnyCommand, Attempt, attempt, not_begun
from slagbord.campaign.play.recording import Recorder
from slagbord.campaign.play.worlds import load_world
from slagbord.campaign.storage.differences import Difference
from slagbord.campaign.storage.records import HELD, Entry, OpenRoll, Step
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.sight import Sight
from slagbord.campaign.world import game_of
from slagbord.core.actions.kept_dice import misfit
from slagbord.core.actions.questions import Decision, Progress, Question
from slagbord.core.game import Game
from slagbord.core.state.world import World
from slagbord.errors import InputError, RuleError, SlagbordError
from slagbord.messages import msg, subjects_of


def command_of(roll: OpenRoll, world: World[Any, Any]) -> AnyCommand:
    """Make the command of an open roll again."""
    if (kind := commands_of(game_of(world), world.rules).get(roll.command)) is None:
        raise RuleError(msg("The house rules no longer have this roll. Cancel it."))
    command = kind(**roll.input)
    if any(key not in world.characters for ids in command.named(world.rules).values() for key in ids):
        raise RuleError(msg("Someone in it has left the campaign."))
    return command.checked_in(world)


class Reviewer:
    def __init__(self, game: Game[Any], store: Store, recorder: Recorder) -> None:
        self._game, self._store, self._recorder = game, store, recorder

    def review(self, changes: Mapping[str, Difference], random: Random) -> None:
        """Freeze what has changed for the rolls that have begun, and drop those that are now pointless."""
        if not (rolls := {each.number: each for each in (self._store.open_rolls() if changes else ())}):
            return
        now = self._store.shared_documents()
        before = {key: change.applied(now.get(key), forward=False) for key, change in changes.items()}
        for number, roll in rolls.items():
            if roll.has_begun and changes.keys() - roll.frozen.keys():
                frozen = before | roll.frozen
                rolls[number] = self._store.keep_open(roll.model_copy(update={"frozen": frozen}))
        for number in list(rolls):
            step = self.checked(rolls[number], random, rolls.values())
            if isinstance(step, OpenRoll):
                rolls[number] = step
            elif step.changes:
                # That roll had no question left, and its end is a change like any other.
                self.review(step.changes, random)
                return
            else:
                del rolls[number]
                if step.kind != "cancel":  # It may have been held back, as a new open roll.
                    rolls = {each.number: each for each in self._store.open_rolls()}

    def checked(self, roll: OpenRoll, random: Random, open_rolls: Collection[OpenRoll] | None = None) -> Step:
        """Play a roll again without new dice. Give it as it now stands, or the entry that closed it."""

        def fresh_world() -> World[Any, Any]:
            return load_world(self._game, self._store, player=roll.player, roll=roll, open_rolls=open_rolls)

        world = fresh_world()
        try:
            command = command_of(roll, world)
        except SlagbordError as refusal:
            return self._drop(roll, refusal, world)
        waiting = not_begun(command, world, roll.progress)
        try:
            again = attempt(command, world, roll.progress if roll.has_begun else Progress(ask=True), None)
        except (InputError, RuleError) as refusal:
            if roll.possible:
                return self._drop(roll, refusal, world)
            return self._refresh(roll, waiting, roll.question, possible=False)
        if not roll.has_begun:
            return self._refresh(roll, waiting, roll.question)
        if roll.asks(HELD):
            return roll
        if not roll.progress.asked:  # Format 1 did not store it, so the question itself must match.
            fits = again.question is not None and _about(again.question) == _about(roll.question)
            return (
                self._refresh(roll, again, again.question or roll.question)
                if fits
                else self._drop(roll, misfit(), world)
            )
        if again.question and again.progress.asked == roll.progress.asked:
            return self._refresh(roll, again, again.question)
        world = fresh_world()
        try:
            again = attempt(command, world, roll.progress, random)
        except (InputError, RuleError) as refusal:
            return self._drop(roll, refusal, fresh_world())
        return self._recorder.record(again, roll)

    def _refresh(self, roll: OpenRoll, again: Attempt, question: Question, possible: bool = True) -> OpenRoll:
        """Bring its names and its secrets up to date."""
        fresh = again.open_roll(roll, question, settable=roll.settable, possible=possible)
        if fresh.model_dump(mode="json") == roll.model_dump(mode="json"):
            return roll
        return self._recorder.keep(fresh, same_question=True)

    def _drop(self, roll: OpenRoll, refusal: SlagbordError, world: World[Any, Any]) -> Entry:
        # The reason is the refusal that its own player would get, unless that names someone hidden.
        in_sight = Sight.of(world, roll.actor).hidden.isdisjoint(subjects_of(refusal.message))
        return self._recorder.cancel(roll, refusal.message, roll.by_pc and in_sight)


def _about(question: Question) -> object:
    return question.id if isinstance(question, Decision) else question.sides
