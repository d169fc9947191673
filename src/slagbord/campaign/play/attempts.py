"""Runs a command as far as it can go, and stores what came of it: a journal entry or an open roll."""

from datetime import datetime
from hashlib import sha256
from random import Random
from typing import Any, TypeAlias

from slagbord.campaign.storage.records import Entry, OpenRoll, Step
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.redaction import felt_by, hidden_from, names_any, veiled
from slagbord.campaign.world import game_of
from slagbord.core.actions.questions import Decision, Progress
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Pending, Run
from slagbord.core.state.commands import Command
from slagbord.core.state.world import CHARACTER, World
from slagbord.dice.live import Given
from slagbord.errors import LimitError, RuleError
from slagbord.messages import msg

AnyCommand: TypeAlias = Command[Any, Any]

MAX_OPEN_ROLLS = 200
OWN_DICE = "own-dice"


def attempt(
    store: Store,
    world: World[Any, Any],
    command: AnyCommand,
    progress: Progress,
    *,
    random: Random,
    now: datetime,
    player: str | None,
    earlier: OpenRoll | None = None,
) -> Step:
    def hidden_names() -> set[str]:
        return hidden_from(world, command.given() if player else None)

    def play(run: Run) -> None:
        if command.override:
            run.say("note", msg("The game master overrides: {note}", note=command.override))
        if command.hide == "dummy":
            run.say("note", msg("A dummy roll: nothing below is kept."), audience="secret")
        command.play(world, run)
        if settle := game_of(world).tabletop.settle:
            settle(world, run)

    actor, hidden = world.characters.get(command.actor_id or ""), hidden_names()
    run = Run(command.headline(world), progress, random, command.secrecy(world))
    result = run.attempt(play, world.rules)
    hidden |= hidden_names()
    party = {key: each.name for key, each in world.characters.items() if each.is_pc and not each.hidden}
    by_npc = actor is not None and not actor.is_pc and run.veiled
    about: dict[str, Any] = {
        "player": player,
        "actor": command.actor_id,
        "command": command.id,
        "input": command.given(),
        "secrecy": "secret" if names_any(run.title, hidden) else run.secrecy,
        "report": veiled(result.report, hidden, by_npc, set(party.values())),
    }
    if isinstance(result, Pending):
        roll = OpenRoll(
            number=earlier.number if earlier else 0,
            step=earlier.step + 1 if earlier else 0,
            actor_name=actor and actor.name,
            by_pc=actor is not None and actor.is_pc,
            rulings=dict(world.rules.chosen),
            progress=result.progress,
            question=result.question,
            **about,
        )
        # The key stays while the game master is asked, so that it does not count those questions.
        if earlier and not earlier.for_actor:
            key = earlier.key
        else:
            key = "secret" if roll.secrecy == "secret" else question_key(store, now, roll.actor or "")
        return keep_open(store, roll.model_copy(update={"key": key}))
    changes = {} if command.hide == "dummy" else world.changes()
    if about["secrecy"] == "secret" and run.secrecy in ("open", "difficulty"):
        touched = {name for key, name in party.items() if CHARACTER + key in changes}
        if felt := felt_by(about["report"], touched):
            about |= {"report": felt, "secrecy": "difficulty", "cover": msg("Something happens out of sight")}
    if command.only_saves_notes(player):
        about["kind"] = "notes"
    store.write(changes)
    entry = store.append(Entry(time=now.isoformat(timespec="seconds"), changes=changes, **about))
    if earlier:
        store.close_roll(earlier.number, entry)
    return entry


def keep_open(store: Store, roll: OpenRoll) -> OpenRoll:
    if not roll.number and len(store.open_rolls()) >= MAX_OPEN_ROLLS:
        raise LimitError(
            msg("At most {limit} rolls can be open. Finish or cancel some.", limit=MAX_OPEN_ROLLS)
        )
    return store.keep_open(roll)


def question_key(store: Store, now: datetime, actor: str) -> str:
    """Made only of what the players know, and unlike that of any open roll."""
    taken, key = {roll.key for roll in store.open_rolls()}, ""
    while not key or key in taken:
        key = sha256(f"{key} {now.isoformat()} {actor}".encode()).hexdigest()[:16]
    return key


def own_side(command: AnyCommand, world: World[Any, Any]) -> list[Line]:
    """The sums that the roll itself would tell before its first dice. The world is thrown away afterwards."""
    run = Run(command.headline(world), Progress(physical=True), Random(), command.secrecy(world))
    try:
        result = run.attempt(lambda run: command.play(world, run), world.rules)
    except RuleError:
        # Odds may be looked at out of turn, as they may where nothing is hidden.
        return []
    told = result.report.lines if isinstance(result, Pending) else ()
    return [line for line in told if line.kind in ("modifier", "total", "note")]


def answered(roll: OpenRoll, choice: str | None, dice: list[Given]) -> Progress:
    question = roll.question
    if isinstance(question, Decision) and roll.is_invitation:
        key = question.option(choice or question.options[0].key).key
        return Progress(given=tuple(dice), ask=True, physical=key == OWN_DICE)
    return roll.progress.after(question, choice, dice)


def cancel(store: Store, roll: OpenRoll, time: str) -> Entry:
    title = msg("Cancelled: {action}", action=roll.report.title)
    about = roll.model_dump(include={"actor", "command", "input", "secrecy"})
    report = roll.report.model_copy(update={"title": title})
    entry = store.append(Entry(kind="cancel", time=time, report=report, **about))
    store.close_roll(roll.number, entry)
    return entry
