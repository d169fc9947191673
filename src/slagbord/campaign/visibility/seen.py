"""What one seat sees of an entry or of an open roll. Each field is copied by name; the rest stays behind."""

from typing import Any, Literal

from pydantic import Field

from slagbord.campaign.storage.records import INVITATION, UNKNOWN, Entry, OpenRoll
from slagbord.campaign.visibility.sight import Sight
from slagbord.core.actions.questions import Decision, Option, Question
from slagbord.core.actions.report import ShownLine
from slagbord.core.actions.run import Secrecy
from slagbord.core.model import Model, Text
from slagbord.messages import Message, msg


class SeenEntry(Model):
    """`number` and `secrecy` are the game master's alone: gaps in the numbers would count the secrets."""

    number: int | None
    kind: Literal["action", "undo", "redo", "cancel", "notes"]
    undone: bool
    time: str
    command: str
    title: Text
    lines: tuple[ShownLine, ...]
    rulings: dict[str, str]
    blind: bool
    secrecy: Secrecy | None
    token: str = Field(default="", exclude=True)
    actor: str | None = Field(default=None, exclude=True)
    subjects: tuple[str, ...] = Field(default=(), exclude=True)
    """The ids of those whom the title names."""

    @property
    def request(self) -> str:
        """What the entries have in common that answer one request for a roll."""
        return self.token.partition(".")[0] if self.kind == "action" and "." in self.token else ""


class SeenQuestion(Model):
    """`mine` is true if it waits for this seat. The game master may also answer those that do not.

    A player gets no `question` unless it is theirs. An invitation has the id of its `command`, and the
    `settable` fields that may be sent with the answer.
    """

    key: str
    title: Text
    actor: str | None
    actor_name: str | None
    lines: tuple[ShownLine, ...]
    question: Question | None
    mine: bool
    command: str | None = None
    settable: tuple[str, ...] = ()
    rule: str = Field(default="", exclude=True)
    """The command whose rule the pages link to."""
    token: str = Field(default="", exclude=True)
    about_me: bool = Field(default=False, exclude=True)
    """It is this player's own roll, or waits for her."""
    by_player: bool = Field(default=False, exclude=True)
    """It waits for a player."""
    given: dict[str, Any] = Field(default={}, exclude=True)
    """What an invitation asks for. A page shows only the kind of roll, as the rest may be secret."""
    lacks: bool = Field(default=False, exclude=True)
    """It cannot begin until the game master gives a value, such as its difficulty."""


def seen_entry(entry: Entry, sight: Sight, target: Entry | None = None) -> SeenEntry | None:
    """Give what a seat sees of an entry, or None. An undo or a redo is seen as its `target` is."""
    action, master = target or entry, sight.player is None
    covered, lines = sight.is_covered(action), sight.lines(action)
    nothing_left = not lines and (covered or (action.report.lines and action.hides != "blind"))
    if not master and (action.hides == "secret" or nothing_left):
        return None
    title = entry.report.title
    if covered:
        title = sight.title(action) if target is None else rewound(entry.kind, sight.title(action))
    # Which rulings came into play can depend on hidden numbers, and on hidden bystanders.
    all_in_sight = entry.hides == "open" and entry.actor is not None and not covered
    return SeenEntry(
        number=entry.number if master else None,
        kind=entry.kind,
        undone=entry.undone,
        time=entry.time,
        command="note" if covered else entry.command,
        title=title,
        lines=() if target else lines,
        rulings=entry.report.rulings if all_in_sight or master else {},
        blind=entry.hides == "blind" and entry.kind == "action",
        secrecy=entry.secrecy if master else None,
        token=entry.token,
        actor=None if covered else entry.actor,
        subjects=() if covered else entry.subjects,
    )


def rewound(kind: str, action: Message) -> Message:
    """Give the title of an undo or a redo."""
    return (
        msg("Redone: {action}", action=action) if kind == "redo" else msg("Undone: {action}", action=action)
    )


def key_for(roll: OpenRoll, player: str | None) -> str:
    return f"{roll.number}-{roll.step}" if player is None else roll.key


def seen_question(roll: OpenRoll, sight: Sight) -> SeenQuestion | None:
    if not sight.knows_of(roll):
        return None
    player, covered = sight.player, sight.is_covered(roll)
    answerable = player in (None, roll.waits_for)
    return SeenQuestion(
        key=key_for(roll, player),
        title=sight.title(roll),
        actor=None if covered else roll.actor,
        actor_name=None if covered else roll.actor_name,
        lines=sight.lines(roll),
        question=(roll.question if player is None else _in_sight(roll)) if answerable else None,
        mine=roll.waits_for == player,
        command=roll.command if roll.asks(INVITATION) and answerable else None,
        settable=roll.settable if answerable else (),
        rule="note" if covered else roll.command,
        token=roll.token,
        about_me=player in (roll.actor, roll.waits_for),
        by_player=roll.waits_for is not None,
        given=roll.input if answerable and roll.asks(INVITATION) else {},
        lacks=roll.asks(UNKNOWN),
    )


def _in_sight(roll: OpenRoll) -> Question:
    question = roll.question
    if roll.hides == "open" or not isinstance(question, Decision):
        return question
    options = tuple(Option(key=each.key, label=each.label, rare=each.rare) for each in question.options)
    return Decision(id=question.id, prompt=question.prompt, options=options, decider=question.decider)
