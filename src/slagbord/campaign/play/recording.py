"""Stores what came of an attempt: a journal entry with its changes, or an open roll."""

from collections.abc import Callable
from datetime import datetime
from hashlib import sha256
from typing import Any

from slagbord.campaign.adventure.renaming import with_links_followed
from slagbord.campaign.commands.events import Dropped, HeldBack
from slagbord.campaign.play.attempts import Attempt
from slagbord.campaign.storage.differences import differences
from slagbord.campaign.storage.records import HELD, Course, Entry, OpenRoll, Step, Told
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.marking import marked_lines
from slagbord.campaign.world import game_of
from slagbord.core.actions.events import narrated
from slagbord.core.actions.questions import Decision, Option
from slagbord.core.actions.report import Line
from slagbord.errors import LimitError
from slagbord.messages import Message, msg

MAX_OPEN_ROLLS = 200
REVEAL = "reveal"
_LONGEST_INPUT_KEPT = 200

_RELEASE = Decision(
    id=HELD,
    prompt=msg("This blind roll changes something that the players would notice."),
    options=(
        Option(key=REVEAL, label=msg("Reveal the result and apply it")),
        Option(key="apply", label=msg("Apply it without a word")),
    ),
    decider="game-master",
)


class Recorder:
    def __init__(self, store: Store, now: Callable[[], datetime]) -> None:
        self._store, self.now = store, now

    def time(self) -> str:
        return self.now().isoformat(timespec="seconds")

    def record(self, attempt: Attempt, course: Course) -> Step:
        """Store the attempt as the open roll or the entry that it has become."""
        if attempt.question:
            return self.keep(attempt.open_roll(course, attempt.question))
        command, world = attempt.command, attempt.world
        changes = {} if command.hide == "dummy" else world.changes()
        documents = game_of(world).tabletop.singletons
        noticed = any(key not in documents or not documents[key].secret for key in changes)
        if course.holds_back and attempt.secrecy == "blind" and noticed:
            return self._hold_back(attempt, course)
        changes = with_links_followed(world, changes)
        self._store.write(changes)
        self._store.note_ids(world.ids.issued if changes else ())
        kind = "notes" if command.only_saves_notes(course.player) else "action"
        return self._append(course, kind=kind, changes=differences(changes), **attempt.told())

    def keep(self, roll: OpenRoll, *, same_question: bool = False) -> OpenRoll:
        """Store an open roll, with a new key for the players if it has a new question for one of them."""
        if not roll.number and self._store.count_open_rolls() >= MAX_OPEN_ROLLS:
            raise LimitError(
                msg("At most {limit} rolls can be open. Finish or cancel some.", limit=MAX_OPEN_ROLLS)
            )
        earlier = None if same_question else self._store.open_roll(roll.number)
        moves_on = earlier is not None
        key = roll.key
        in_sight = roll.waits_for or (roll.by_pc and roll.hides != "secret" and not roll.covered)
        # The key stays while the game master is asked, so that it does not count those questions.
        if in_sight and (not key or (earlier and (earlier.waits_for or roll.waits_for))):
            key = self._new_key(roll.waits_for or roll.actor)
        update = {"key": key, "token": roll.token or key, "step": roll.step + moves_on}
        return self._store.keep_open(roll.model_copy(update=update))

    def cancel(self, roll: OpenRoll, reason: Message | None = None, for_players: bool = False) -> Entry:
        """Close an open roll. Its dice stay in the log, so that nothing is rolled again in silence."""
        why = marked_lines(narrated(Dropped(reason, for_players)), "open", {}, ()) if reason else ()
        title = msg("Cancelled: {action}", action=roll.report.title)
        report = roll.report.model_copy(
            update={"title": title, "lines": (*_unapplied(roll.report.lines), *why)}
        )
        told = {name: getattr(roll, name) for name in Told.model_fields.keys() - Course.model_fields}
        # Players hear nothing of the end of a roll that they never saw open.
        unseen = {} if roll.key else {"hides": "secret", "secrecy": "secret"}
        return self._append(roll, **{**told, "kind": "cancel", "report": report, **unseen})

    def _append(self, course: Course, **fields: Any) -> Entry:
        # Long inputs, such as notes and whole sheets, are in the report or the changes already.
        fields["input"] = {name: value for name, value in fields["input"].items() if not _is_long(value)}
        entry = self._store.append(
            Entry(time=self.time(), player=course.player, token=course.token, **fields)
        )
        if course.number:
            self._store.close_roll(course.number, entry)
        return entry

    def _hold_back(self, attempt: Attempt, course: Course) -> Entry:
        """Log a blind roll as a dummy would be, and keep its changes as a question for the game master."""
        lines = (*_unapplied(attempt.report.lines), *narrated(HeldBack()))
        rolled = attempt._replace(report=attempt.report.model_copy(update={"lines": lines}))
        entry = self._append(course, **rolled.told())
        waiting = Course(player=course.player, progress=attempt.progress, frozen=course.frozen)
        self.keep(attempt._replace(secrecy="secret").open_roll(waiting, _RELEASE))
        return entry

    def _new_key(self, character: str | None) -> str:
        """Make a key of what the players know, and unlike that of any open roll."""
        taken, key = {each for roll in self._store.open_rolls() for each in (roll.key, roll.token)}, ""
        while not key or key in taken:
            key = sha256(f"{key} {self.now().isoformat()} {character}".encode()).hexdigest()[:16]
        return key


def _unapplied(lines: tuple[Line, ...]) -> list[Line]:
    return [line for line in lines if line.kind != "change"]


def _is_long(value: object) -> bool:
    """Tell whether an input is too long to keep. Of a list of sheets, the first shows it."""
    first = value[:1] if isinstance(value, list) else []
    return any(len(str(each)) > _LONGEST_INPUT_KEPT for each in (*first, value))
