"""What one seat sees of an entry or of an open roll. Each field is copied by name; the rest stays behind."""

from typing import Literal

from pydantic import Field

from slagbord.campaign.storage.records import Entry, OpenRoll
from slagbord.campaign.visibility.redaction import lines_in_sight
from slagbord.core.actions.questions import Decision, Option, Question
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Secrecy
from slagbord.core.model import Model, Text


class SeenEntry(Model):
    """`number` and `secrecy` are the game master's alone: gaps in the numbers would count the secrets."""

    number: int | None
    kind: Literal["action", "undo", "redo", "cancel", "notes"]
    undone: bool
    time: str
    command: str
    title: Text
    lines: tuple[Line, ...]
    rulings: dict[str, str]
    blind: bool
    secrecy: Secrecy | None


class SeenQuestion(Model):
    """`mine` is true if it waits for this seat. The game master may also answer those that do not.

    A player gets no `question` unless it is theirs. An invitation has the id of its `command`, and the
    `settable` fields that may be sent with the answer.
    """

    key: str
    title: Text
    actor: str | None
    actor_name: str | None
    lines: tuple[Line, ...]
    question: Question | None
    mine: bool
    command: str | None = None
    settable: tuple[str, ...] = ()
    rule: str = Field(default="", exclude=True)
    """The command whose rule the pages link to."""


def seen_entry(entry: Entry, for_players: bool) -> SeenEntry:
    """Not for a secret entry and the players, who see nothing of it."""
    report = entry.report
    # Which rulings came into play can depend on hidden numbers, and on hidden bystanders.
    all_in_sight = entry.secrecy == "open" and entry.actor is not None
    cover = entry.cover if for_players else None
    return SeenEntry(
        number=None if for_players else entry.number,
        kind=entry.kind,
        undone=entry.undone,
        time=entry.time,
        command="note" if cover else entry.command,
        title=cover or report.title,
        lines=lines_in_sight(report.lines, entry.secrecy) if for_players else report.lines,
        rulings=report.rulings if all_in_sight or not for_players else {},
        blind=entry.secrecy == "blind" and entry.kind == "action",
        secrecy=None if for_players else entry.secrecy,
    )


def key_for(roll: OpenRoll, player: str | None) -> str:
    return f"{roll.number}-{roll.step}" if player is None else roll.key


def seen_question(roll: OpenRoll, player: str | None) -> SeenQuestion | None:
    by_player = roll.by_pc and roll.secrecy != "secret"
    # Whether the game master's own rolls pause can depend on their dice.
    if player is not None and not by_player:
        return None
    for_actor = by_player and roll.for_actor
    mine = not for_actor if player is None else for_actor and roll.actor == player
    answerable = mine or player is None
    question = roll.question if player is None else _in_sight(roll)
    return SeenQuestion(
        key=key_for(roll, player),
        title=roll.report.title,
        actor=roll.actor,
        actor_name=roll.actor_name,
        lines=roll.report.lines if player is None else lines_in_sight(roll.report.lines, roll.secrecy),
        question=question if answerable else None,
        mine=mine,
        command=roll.command if roll.is_invitation and answerable else None,
        settable=roll.settable if answerable else (),
        rule=roll.command,
    )


def _in_sight(roll: OpenRoll) -> Question:
    question = roll.question
    if roll.secrecy == "open" or not isinstance(question, Decision):
        return question
    options = tuple(Option(key=each.key, label=each.label, rare=each.rare) for each in question.options)
    return Decision(id=question.id, prompt=question.prompt, options=options, decider=question.decider)
