"""Runs a command as far as it can go, and stores what came of it: a journal entry or an open roll."""

from random import Random
from typing import Any, TypeAlias

from slagbord.campaign.records import Entry, OpenRoll, Step
from slagbord.campaign.store import Store
from slagbord.campaign.veil import names_any, veiled
from slagbord.core.commands import Command
from slagbord.core.questions import Decision, Progress
from slagbord.core.run import Pending, Run
from slagbord.core.world import World
from slagbord.dice.live import Given
from slagbord.errors import InputError, LimitError
from slagbord.messages import msg

AnyCommand: TypeAlias = Command[Any, Any]

MAX_OPEN_ROLLS = 200


def attempt(
    store: Store,
    world: World[Any, Any],
    command: AnyCommand,
    progress: Progress,
    *,
    random: Random,
    time: str,
    player: str | None,
    earlier: OpenRoll | None = None,
) -> Step:
    def hidden_names() -> set[str]:
        return {each.name for each in world.characters.values() if each.hidden}

    def play(run: Run) -> None:
        if command.override:
            run.say("note", msg("The game master overrides: {note}", note=command.override))
        command.play(world, run)
        if world.tabletop.settle:
            world.tabletop.settle(world, run)

    actor, hidden = world.characters.get(command.actor_id or ""), hidden_names()
    run = Run(command.headline(world), progress, random, command.secrecy(world))
    result = run.attempt(play, world.rules)
    hidden |= hidden_names()
    about: dict[str, Any] = {
        "player": player,
        "actor": command.actor_id,
        "command": command.id,
        "input": command.given(),
        "secrecy": "secret" if names_any(run.title, hidden) else run.secrecy,
        "report": veiled(result.report, hidden, by_npc=actor is not None and not actor.is_pc),
    }
    if isinstance(result, Pending):
        if earlier is None and len(store.open_rolls()) >= MAX_OPEN_ROLLS:
            raise LimitError(
                msg("At most {limit} rolls can be open. Finish or cancel some.", limit=MAX_OPEN_ROLLS)
            )
        roll = OpenRoll(
            number=earlier.number if earlier else 0,
            step=earlier.step + 1 if earlier else 0,
            rulings=dict(world.rules.chosen),
            progress=result.progress,
            question=result.question,
            **about,
        )
        return store.keep_open(roll)
    changes = world.changes()
    store.write(changes)
    entry = store.append(Entry(time=time, changes=changes, **about))
    if earlier:
        store.close_roll(earlier.number, entry)
    return entry


def answered(roll: OpenRoll, choice: str | None, dice: list[Given]) -> Progress:
    question = roll.question
    if isinstance(question, Decision):
        progress = roll.progress.answered(question.option(choice or question.options[0].key).key)
        return progress.model_copy(update={"given": (*progress.given, *dice)})
    if choice is not None:
        raise InputError(msg("This roll waits for dice, not for a choice. Give the faces."), "choice")
    return roll.progress.with_dice(dice)


def cancel(store: Store, roll: OpenRoll, time: str) -> Entry:
    title = msg("Cancelled: {action}", action=roll.report.title)
    about = roll.model_dump(include={"actor", "command", "input", "secrecy"})
    report = roll.report.model_copy(update={"title": title})
    entry = store.append(Entry(kind="cancel", time=time, report=report, **about))
    store.close_roll(roll.number, entry)
    return entry
